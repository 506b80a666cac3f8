#include "base/date.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/openmetrics/writer.h"
#include "render/own_files.h"
#include "study/phrases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two samples fall in the one-minute window that dashboards give rate() at the least. */
#define DEFAULT_STEP "30s"

static const struct command_option export_options[] = {
	{ "format", "FORMAT", "openmetrics (the default) or prometheus" },
	{ "output", "FILE", "write this file, whole or not at all; - is standard output", 'o' },
	FORCE_OPTION,
	{ "step", "TIME", "openmetrics: time between samples (" DEFAULT_STEP ")" },
	{ "add-label", "NAME=VALUE", "a label for every series; may be repeated", .repeats = true },
	{ 0 },
};

static bool wants_totals(const struct arguments *arguments)
{
	return same_text(argument(arguments, "format"), "prometheus");
}

static int read_options(const struct arguments *arguments, struct metrics_observer *metrics,
			struct added_labels *labels, struct error *err)
{
	const char *format = argument(arguments, "format"), *step = argument(arguments, "step");
	const char *output = argument(arguments, "output"), *pair;
	int64_t step_ns;

	if (format && strcmp(format, "openmetrics") != 0 && !wants_totals(arguments))
		return error_set(
			err,
			"--format %s: export writes openmetrics or prometheus; for CSV or JSON see "
			"'gcsift query'",
			format);
	if (!parse_duration(step ? step : DEFAULT_STEP, NS_PER_S, &step_ns) || step_ns < NS_PER_MS)
		return error_set(err, "--step %s: give a time of 1ms or more, such as 15s", step);
	if (step && wants_totals(arguments))
		return error_set(
			err,
			"--step is for openmetrics; prometheus gives one sample of each series");
	if (output && check_replaceable(output, argument(arguments, "force"), err) < 0)
		return -1;
	*metrics = metrics_observer(wants_totals(arguments) ? 0 : step_ns / NS_PER_MS);
	for (size_t i = 0; (pair = nth_argument(arguments, "add-label", i)); i++)
		if (added_labels_take(labels, pair, err) < 0)
			return -1;
	return 0;
}

/* One date cannot be the start of a JVM and of its restart. */
static bool shares_given_start(const struct run *run, const struct run *before, int64_t given_ns)
{
	return known(given_ns) && run->facts[FACT_STARTED_AT] == given_ns &&
	       before->facts[FACT_STARTED_AT] == given_ns && same_text(run->host, before->host) &&
	       same_text(run->first_file, before->first_file);
}

static int check_dates(const struct studies *studies, size_t nth, int64_t given_ns,
		       struct error *err)
{
	const struct study *study = studies->items[nth];
	const struct run_metrics *run = study_metrics(study);

	if (isnan(study->diagnosis->figures[FIGURE_ELAPSED_S]))
		return error_set(err,
				 "it has no time stamps, so its events have no place in time, "
				 "even with --started-at; %s %s",
				 study->run.format == FORMAT_JSTAT ? "run jstat with" : "log with",
				 study->run.format == FORMAT_JSTAT
					 ? "-t"
					 : logging_flags_for(&study->run, NEED_DATES));
	if (!known(run->from_ms))
		return error_set(err, "it has no dates; say when the JVM started with --started-at "
				      "DATE, such as 2026-03-01T14:05:00Z");
	if (nth > 0 && shares_given_start(&study->run, &studies->items[nth - 1]->run, given_ns))
		return error_set(err, "it holds several JVM runs, and --started-at dates only one; "
				      "ingest it and export each with --db FILE --run ID");
	if (has_too_many_steps(run))
		return error_set(err,
				 "it spans more than %s steps; give a longer --step, or --from "
				 "and --to",
				 human_count(MOST_STEPS).text);
	return 0;
}

static int check_runs(const struct arguments *arguments, const struct studies *studies,
		      struct error *err)
{
	const char *started_at = argument(arguments, "started-at");
	int64_t given_ns = UNKNOWN;

	if (started_at)
		parse_date(started_at, &given_ns, NULL);
	for (size_t i = 0; i < studies->count; i++) {
		if (!wants_totals(arguments) && check_dates(studies, i, given_ns, err) < 0) {
			char *name = run_name(&studies->items[i]->run);

			error_set(err, "cannot export %s: %s", name, err->message);
			free(name);
			return -1;
		}
		warn_of_blind_spots_in(studies->items[i]);
	}
	return 0;
}

static int write_metrics(const struct arguments *arguments, const struct studies *studies,
			 const struct added_labels *labels, struct error *err)
{
	const char *path = argument(arguments, "output");
	struct whole_file file;

	if (whole_file_open(&file, path ? path : "-", err) < 0)
		return -1;
	if (metrics_write(studies, labels, file.out, err) == 0)
		return whole_file_commit(&file, err);
	whole_file_discard(&file);
	return -1;
}

static int run_export(const struct arguments *arguments, struct error *err)
{
	struct added_labels labels = { 0 };
	struct metrics_observer metrics = { 0 };
	struct studies studies;
	int status = -1;

	studies_init(&studies, 0);
	studies.observer = &metrics.observer;
	if (read_options(arguments, &metrics, &labels, err) == 0 &&
	    source_read_as(arguments, &(struct window_options){ .mode = WINDOW_DISJOINT },
			   &studies.sink, err) == 0)
		status = check_runs(arguments, &studies, err);
	if (status == 0)
		status = write_metrics(arguments, &studies, &labels, err);
	studies_release(&studies);
	spool_release(&metrics.spool);
	free(labels.items);
	return status;
}

const struct command export_command = {
	.name = "export",
	.usage = "[--format openmetrics|prometheus] [OPTION...] [INPUT...]",
	.purpose = "Write metrics for Prometheus",
	.details =
		"Writes pause histograms, sizes and failure counters. openmetrics gives samples\n"
		"over the log's time, for 'promtool tsdb create-blocks-from openmetrics'; a log\n"
		"without dates needs --started-at. prometheus gives the present totals, for\n"
		"node_exporter's textfile collector.",
	.options = { export_options, source_options, context_options },
	.run = run_export,
};
