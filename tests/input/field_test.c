/* Logs as they reach people, against the figures in fixtures/field/truth.jsonl. */
#include "base/memory.h"
#include "support/capture.h"

#include <math.h>

static double total_of(json_t *summary, const char *name)
{
	json_t *runs = json_object_get(summary, "runs");
	double total = 0;

	if (strcmp(name, "run_count") == 0)
		return (double)json_array_size(runs);
	for (size_t i = 0; i < json_array_size(runs); i++) {
		double figure = figure_of(run_of(summary, i), name);

		total = strcmp(name, "pause_max_ms") == 0 ? fmax(total, figure) : total + figure;
	}
	return total;
}

static void check_case(json_t *truth)
{
	const char *files = "", *name;
	json_t *value, *summary, *refusal = json_object_get(truth, "refuse");
	size_t i;

	json_array_foreach(json_object_get(truth, "files"), i, value) files =
		keep(xasprintf("%s %s", files, json_string_value(value)));
	refusal = refusal ? refusal : json_object_get(truth, "may_refuse");
	if (refusal) {
		struct outcome outcome = shell("cd \"$FIELD\" && gcsift <%s", files);

		cr_expect_eq(outcome.status, 2, "%s", files);
		expect_contains(outcome.err, json_string_value(refusal));
		return;
	}
	summary = shell_json("cd \"$FIELD\" && gcsift --json %s", files);
	json_object_foreach(json_object_get(truth, "expect"), name, value)
	{
		double want = json_number_value(value), got = total_of(summary, name);
		double slack = strcmp(name, "elapsed_s") == 0 ? want * 0.02 : 0.001;

		cr_expect(fabs(got - want) <= slack, "%s: %s is %f, not %f", files, name, got,
			  want);
	}
	json_array_foreach(json_object_get(truth, "unknown"), i, value) cr_expect(
		isnan(figure_of(run_of(summary, 0), json_string_value(value))), "%s", files);
	cr_expect_eq(total_of(summary, "unread_lines"), 0, "%s", files);
}

Test(field, every_kind_of_fault_gives_the_known_figures)
{
	struct span text = read_fixture(SOURCE_DIR "/fixtures/field/truth.jsonl");
	size_t count = 0;

	for (const char *start = text.at; span_take_through(&text, "\n");
	     start = text.at, count++) {
		json_t *truth = json_loadb(start, (size_t)(text.at - start), 0, NULL);

		cr_assert(truth != NULL);
		check_case(truth);
		json_decref(truth);
	}
	cr_expect(count > 60);
}
