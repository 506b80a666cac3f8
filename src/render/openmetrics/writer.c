#include "render/openmetrics/writer.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "base/text.h"

#include <stdlib.h>

enum family_type {
	GAUGE,
	COUNTER,
};

/* A series is left out where its figure is unknown, so that the unknown never reads as zero. */
static const struct family {
	const char *name, *unit;
	enum family_type type;
	enum figure figure; /* or FIGURE_COUNT */
	const char *help;
} families[METRIC_COUNT] = {
	[METRIC_LONGEST_PAUSE] = { "longest_pause_seconds", "seconds", GAUGE, FIGURE_PAUSE_MAX_MS,
				   "Longest pause since the sample before." },
	[METRIC_ALLOCATED] = { "allocated_bytes", "bytes", COUNTER, FIGURE_ALLOCATED_BYTES,
			       "Bytes allocated in the heap." },
	[METRIC_PROMOTED] = { "promoted_bytes", "bytes", COUNTER, FIGURE_PROMOTED_BYTES,
			      "Bytes that young collections moved to the old generation." },
	[METRIC_ALLOCATION_RATE] = { "allocation_bytes_per_second", NULL, GAUGE,
				     FIGURE_ALLOCATION_BYTES_PER_S,
				     "Allocation rate up to the latest collections." },
	[METRIC_PROMOTION_RATE] = { "promotion_bytes_per_second", NULL, GAUGE,
				    FIGURE_PROMOTION_BYTES_PER_S,
				    "Promotion rate up to the latest collections." },
	[METRIC_HEAP_AFTER] = { "heap_after_gc_bytes", "bytes", GAUGE, FIGURE_COUNT,
				"Heap in use after the latest collection." },
	[METRIC_HEAP_COMMITTED] = { "heap_committed_bytes", "bytes", GAUGE, FIGURE_COUNT,
				    "Committed heap." },
	[METRIC_LIVE_SET] = { "live_set_bytes", "bytes", GAUGE, FIGURE_LIVE_SET_BYTES,
			      "What survived the latest old collection." },
	[METRIC_GUARANTEE_MARGIN] = { "guarantee_margin_bytes", "bytes", GAUGE,
				      FIGURE_GUARANTEE_MARGIN_MIN_BYTES,
				      "Free old space less the promotion that the JVM expects." },
	[METRIC_PROMOTION_FAILURES] = { "promotion_failures", NULL, COUNTER,
					FIGURE_PROMOTION_FAILURES,
					"Young collections that ran out of old space." },
	[METRIC_GUARANTEE_SKIPS] = { "guarantee_skips", NULL, COUNTER, FIGURE_GUARANTEE_SKIPS,
				     "Young collections replaced by a Full GC." },
	[METRIC_CONCURRENT_MODE_FAILURES] = { "concurrent_mode_failures", NULL, COUNTER,
					      FIGURE_CONCURRENT_MODE_FAILURES,
					      "CMS cycles that did not finish in time." },
	[METRIC_EVACUATION_FAILURES] = { "evacuation_failures", NULL, COUNTER,
					 FIGURE_EVACUATION_FAILURES,
					 "G1 collections that ran out of regions." },
	[METRIC_STALLS] = { "stalls", NULL, COUNTER, FIGURE_STALL_COUNT,
			    "Times that a thread waited for ZGC." },
	[METRIC_STALLED] = { "stalled_seconds", "seconds", COUNTER, FIGURE_STALL_TOTAL_MS,
			     "Time that threads waited for ZGC." },
	[METRIC_STOPPED] = { "safepoint_seconds", "seconds", COUNTER, FIGURE_SAFEPOINT_TOTAL_MS,
			     "Time in all safepoints, pauses included." },
	[METRIC_UNREAD_LINES] = { "unread_lines", NULL, COUNTER, FIGURE_UNREAD_LINES,
				  "GC lines that were not understood." },
};

/* The studies, each with its labels. */
struct metrics_output {
	const struct studies *studies;
	char **labels;
	bool is_present; /* the text of Prometheus, which has no units and names counters in full */
	FILE *out;
};

/* Backwards from `end`. printf() would take most of the time of an export. */
static char *put_digits(char *end, int64_t number, int least)
{
	for (; number > 0 || least > 0; number /= 10, least--)
		*--end = (char)('0' + number % 10);
	return end;
}

static void put_sample(const char *series, double value, int64_t at_ms, FILE *out)
{
	char text[64], *end = text + sizeof text, *at = end;

	*--at = '\n';
	if (known(at_ms)) {
		*(at = put_digits(at, at_ms % 1000, 3) - 1) = '.';
		*(at = put_digits(at, at_ms / 1000, 1) - 1) = ' ';
	}
	fputs_unlocked(series, out);
	if (value >= 0 && value < 1e15 && value == (double)(int64_t)value)
		at = put_digits(at, (int64_t)value, 1);
	else
		fprintf(out, "%.15g", value);
	fwrite_unlocked(at, 1, (size_t)(end - at), out);
}

static void put_header(const struct metrics_output *output, const char *name, const char *type,
		       const char *unit, const char *help)
{
	fprintf(output->out, "# TYPE gcsift_%s %s\n", name, type);
	if (unit && !output->is_present)
		fprintf(output->out, "# UNIT gcsift_%s %s\n", name, unit);
	fprintf(output->out, "# HELP gcsift_%s %s\n", name, help);
}

static char *bucket_name(const char *labels, enum pause_kind kind, size_t bucket)
{
	struct short_text bound = { "+Inf" };

	/* The canonical form of a whole bound is "1.0". */
	if (bucket < PAUSE_BUCKET_COUNT - 1)
		bound = short_text_of(bucket_bounds_ns[bucket] % NS_PER_S ? "%g" : "%.1f",
				      to_s((double)bucket_bounds_ns[bucket]));
	return xasprintf("gcsift_pause_seconds_bucket{%s\",kind=\"%s\",le=\"%s\"} ", labels,
			 pause_kind_names[kind], bound.text);
}

static void put_histogram(const struct study *study, const char *labels, enum pause_kind kind,
			  FILE *out)
{
	struct sample_reader reader = { &study_metrics(study)->samples };
	const double *values = &reader.values[pause_series(kind, 0)];
	/* jstat does not tell how long each pause was. */
	size_t first = study->run.format == FORMAT_JSTAT ? PAUSE_BUCKET_COUNT - 1 : 0;
	char *names[PAUSE_BUCKET_COUNT + 2];

	for (size_t i = 0; i < COUNT_OF(names); i++)
		names[i] = i < PAUSE_BUCKET_COUNT
				   ? bucket_name(labels, kind, i)
				   : xasprintf("gcsift_pause_seconds_%s{%s\",kind=\"%s\"} ",
					       i == PAUSE_BUCKET_COUNT ? "count" : "sum", labels,
					       pause_kind_names[kind]);
	while (sample_reader_next(&reader)) {
		double count = 0;

		for (size_t i = first; i < PAUSE_BUCKET_COUNT; i++)
			put_sample(names[i], count += values[i], reader.at_ms, out);
		put_sample(names[PAUSE_BUCKET_COUNT], count, reader.at_ms, out);
		put_sample(names[PAUSE_BUCKET_COUNT + 1], to_s(values[PAUSE_BUCKET_COUNT]),
			   reader.at_ms, out);
	}
	for (size_t i = 0; i < COUNT_OF(names); i++)
		free(names[i]);
}

static void put_histograms(const struct metrics_output *output)
{
	put_header(output, "pause_seconds", "histogram", "seconds", "Stop-the-world GC pauses.");
	for (size_t i = 0; i < output->studies->count; i++) {
		const struct study *study = output->studies->items[i];

		/* Alerts on Full GCs need a series that stands at zero. */
		for (enum pause_kind kind = 0; kind < PAUSE_KIND_COUNT; kind++)
			if (!isnan(study->diagnosis->figures[FIGURE_PAUSE_COUNT]) &&
			    (study_metrics(study)->has_kind[kind] || kind == PAUSE_FULL))
				put_histogram(study, output->labels[i], kind, output->out);
	}
}

static void put_series(const struct study *study, const char *labels, enum metric metric, FILE *out)
{
	const struct family *family = &families[metric];
	struct sample_reader reader = { &study_metrics(study)->samples };
	bool in_seconds = same_text(family->unit, "seconds");
	char *name = xasprintf("gcsift_%s%s{%s\"} ", family->name,
			       family->type == COUNTER ? "_total" : "", labels);

	while (sample_reader_next(&reader)) {
		double value = reader.values[metric];

		if (!isnan(value))
			put_sample(name, in_seconds ? to_s(value) : round(value), reader.at_ms,
				   out);
	}
	free(name);
}

static bool is_of_one_step(enum metric metric)
{
	return metric == METRIC_LONGEST_PAUSE || metric == METRIC_ALLOCATION_RATE ||
	       metric == METRIC_PROMOTION_RATE;
}

static void put_family(const struct metrics_output *output, enum metric metric)
{
	const struct family *family = &families[metric];
	bool has_header = false, is_counter = family->type == COUNTER;
	struct short_text name = short_text_of("%s%s", family->name,
					       output->is_present && is_counter ? "_total" : "");

	for (size_t i = 0; i < output->studies->count; i++) {
		const struct study *study = output->studies->items[i];

		if (isnan(study_metrics(study)->values[metric]) ||
		    (family->figure < FIGURE_COUNT &&
		     isnan(study->diagnosis->figures[family->figure])))
			continue;
		if (!has_header)
			put_header(output, name.text, is_counter ? "counter" : "gauge",
				   family->unit, family->help);
		has_header = true;
		put_series(study, output->labels[i], metric, output->out);
	}
}

static void put_state(const char *name, const char *labels, double value, FILE *out)
{
	if (!isnan(value))
		fprintf(out, "gcsift_%s{%s\"} %.15g\n", name, labels, value);
}

static void put_findings(const struct diagnosis *diagnosis, const char *labels, FILE *out)
{
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		if (!finding->caused_by)
			fprintf(out, "gcsift_finding{%s\",finding=\"%s\",level=\"%s\"} 1\n", labels,
				finding->id, severity_names[finding->severity]);
	}
}

/* What the run as a whole shows. It has no history to backfill. */
static void put_states(const struct metrics_output *output)
{
	struct study *const *studies = output->studies->items;
	size_t count = output->studies->count;

	put_header(output, "last_event_timestamp_seconds", "gauge", NULL,
		   "When the log was last written to.");
	for (size_t i = 0; i < count; i++)
		put_state("last_event_timestamp_seconds", output->labels[i],
			  to_s(to_double(studies[i]->diagnosis->last.wall_ns)), output->out);
	put_header(output, "heap_max_bytes", "gauge", NULL, "The maximum heap.");
	for (size_t i = 0; i < count; i++)
		put_state("heap_max_bytes", output->labels[i],
			  studies[i]->diagnosis->figures[FIGURE_HEAP_MAX_BYTES], output->out);
	put_header(output, "finding", "gauge", NULL, "1 for each root cause that the run shows.");
	for (size_t i = 0; i < count; i++)
		put_findings(studies[i]->diagnosis, output->labels[i], output->out);
}

int metrics_write(const struct studies *studies, const struct added_labels *labels, FILE *out,
		  struct error *err)
{
	const struct metrics_observer *metrics = (const struct metrics_observer *)studies->observer;
	struct metrics_output output = { studies, NULL, metrics->step_ms == 0, out };

	if (spool_status(&metrics->spool, err) < 0)
		return -1;
	output.labels = series_labels(studies, labels);
	put_histograms(&output);
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (!(output.is_present && is_of_one_step(metric)))
			put_family(&output, metric);
	if (output.is_present)
		put_states(&output);
	else if (!metrics->spool.failed)
		fputs("# EOF\n", out);
	for (size_t i = 0; i < studies->count; i++)
		free(output.labels[i]);
	free(output.labels);
	return spool_status(&metrics->spool, err);
}
