/* Recorded runs against what the JVM's own counters said of them. */
#include "base/memory.h"
#include "support/shell.h"

#include <math.h>

static json_t *summary_of(const char *files)
{
	return run_of(shell_json("cd \"$JVM\" && gcsift summary --json %s", files), 0);
}

static const char *severity_of(json_t *run, const char *id)
{
	json_t *finding;
	size_t i;

	json_array_foreach(json_object_get(run, "findings"), i, finding)
	{
		if (strcmp(json_string_value(json_object_get(finding, "id")), id) == 0)
			return json_string_value(json_object_get(finding, "severity"));
	}
	return NULL;
}

static void expect_memory_figures(json_t *truth, json_t *run, const char *name)
{
	static const struct {
		const char *figure;
		double tolerance;
	} figures[] = {
		{ "allocated_bytes", 0.03 }, { "promoted_bytes", 0.1 },	  { "live_set_bytes", 0.1 },
		{ "leak_bytes_per_s", 0.1 }, { "promotion_failures", 0 },
	};

	for (size_t i = 0; i < COUNT_OF(figures); i++) {
		json_t *wanted =
			json_object_get(json_object_get(truth, "expect"), figures[i].figure);
		json_t *wider =
			json_object_get(json_object_get(truth, "tolerance"), figures[i].figure);
		double want = json_number_value(wanted), got = figure_of(run, figures[i].figure);
		double tolerance = wider ? json_number_value(wider) : figures[i].tolerance;

		cr_expect(!wanted || fabs(got - want) <= want * tolerance,
			  "%s: %s is %g, the JVM has %g", name, figures[i].figure, got, want);
	}
}

static void expect_findings(json_t *truth, json_t *run, const char *name)
{
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(truth, "findings"), i, item)
	{
		cr_expect(severity_of(run, json_string_value(item)) != NULL, "%s: no %s", name,
			  json_string_value(item));
	}
	if (strcmp(json_string_value(json_object_get(truth, "scenario")), "steady") != 0)
		return;
	json_array_foreach(json_object_get(run, "findings"), i, item)
	{
		cr_expect_str_eq(json_string_value(json_object_get(item, "id")), "thin-log",
				 "%s is healthy", name);
	}
}

Test(recorded, memory_figures_and_findings_match_the_jvm)
{
	const char *lines = shell_ok("cat \"$FIXTURES/jvm-counters.jsonl\"");
	size_t cases = 0;

	for (const char *end; (end = strchr(lines, '\n')); lines = end + 1, cases++) {
		json_t *truth = json_loadb(lines, (size_t)(end - lines), 0, NULL);
		json_t *files = json_object_get(truth, "files");
		const char *name = json_string_value(json_array_get(files, 0));
		int stem = json_array_size(files) > 1 ? (int)strcspn(name, ".") : (int)strlen(name);
		json_t *run = summary_of(keep(xasprintf("%.*s*", stem, name)));

		expect_memory_figures(truth, run, name);
		expect_findings(truth, run, name);
		json_decref(truth);
	}
	cr_expect(cases > 40);
}

/* The counts are the JVM's notifications of young collections that copied nothing. */
Test(recorded, skips_are_told_from_failures_in_each_format)
{
	cr_expect(figure_of(summary_of("jdk7-serial-guarantee-tenuring.log"), "guarantee_skips") ==
		  13);
	cr_expect(figure_of(summary_of("jdk8-cms-guarantee-tenuring.log"), "guarantee_skips") ==
		  22);
	cr_expect(figure_of(summary_of("jdk11-cms-guarantee-gcstar.log"), "guarantee_skips") == 24);
	cr_expect(figure_of(summary_of("jdk11-serial-guarantee-gcstar.log"), "guarantee_skips") ==
		  17);
	cr_expect(figure_of(summary_of("../trace/jdk17-serial-guarantee-trace.log"),
			    "guarantee_skips") == 10);
}

/* -Xmx96m with the default NewRatio of 2 and SurvivorRatio of 8. */
Test(recorded, the_flags_in_effect_are_recovered)
{
	json_t *run = summary_of("jdk8-serial-guarantee-details.log");

	cr_expect(figure_of(run, "young_size_bytes") == 32 * 1024 * 1024);
	cr_expect_float_eq(figure_of(run, "new_ratio"), 2, 0.01);
	cr_expect_float_eq(figure_of(run, "survivor_ratio"), 8, 0.05);
}

Test(recorded, promotion_counts_where_serial_omits_the_generations)
{
	/* GC(4) leaves 417640K old and 22592K young; GC(5), before a full one, leaves 572M. */
	cr_expect_str_eq(
		shell_ok(
			"gcsift query --format csv 'SELECT promoted_bytes / 1024 FROM pauses "
			"WHERE gc_id = 5' \"$FIXTURES/advice/orders-growing17.log.gz\" | tail -n 1 | tr -d '\\r'"),
		"145496\n");
}

Test(recorded, generational_zgc_allocates_what_its_threads_counted)
{
	cr_expect_float_eq(
		figure_of(summary_of("../pauses/jdk21-zgc-pressure.log.gz"), "allocated_bytes"),
		1099481608, 0.1 * 1099481608);
}

Test(recorded, an_old_collection_after_growth_is_no_skip)
{
	json_t *run = summary_of("../pauses/jdk21-serial-growth.log.gz");

	cr_expect(figure_of(run, "full_count") > 0);
	cr_expect(figure_of(run, "guarantee_skips") == 0);
}
