#include "render/openmetrics/writer.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum behaviour {
	COUNTER,
	GAUGE,	    /* keeps its last value, and has no samples before its first */
	STEP_GAUGE, /* zero in a step in which nothing happened */
};

/* A series is left out where its figure is unknown, so that the unknown never reads as zero. */
static const struct family {
	const char *name, *unit;
	enum behaviour behaviour;
	enum figure figure; /* or FIGURE_COUNT */
	const char *help;
} families[METRIC_COUNT] = {
	[METRIC_LONGEST_PAUSE] = { "longest_pause_seconds", "seconds", STEP_GAUGE,
				   FIGURE_PAUSE_MAX_MS, "Longest pause since the sample before." },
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

/* One run's samples: at its start, at each multiple of the step outside gaps, and at its end. */
struct exported_run {
	const struct study *study;
	const struct run_metrics *run;
	char *labels;
	bool is_present; /* one sample, at the end, and without a time stamp */
};

struct instant {
	int64_t at_ms, before_ms; /* this sample's time and the last one's */
	int64_t read_ms;	  /* where the series hold its values */
	size_t gap;
};

static struct instant first_instant(const struct exported_run *exported)
{
	int64_t from_ms = exported->run->covered.from_ms;

	if (exported->is_present)
		return (struct instant){ UNKNOWN, UNKNOWN, INT64_MAX };
	return (struct instant){ from_ms, from_ms, from_ms };
}

static bool next_instant(const struct exported_run *exported, struct instant *instant)
{
	const struct run_metrics *run = exported->run;
	int64_t step_ms = run->step_ms, after_ms = instant->at_ms;

	if (exported->is_present || instant->at_ms >= run->covered.to_ms)
		return false;
	for (; instant->gap < run->gaps.count && run->gaps.items[instant->gap].from_ms <= after_ms;
	     instant->gap++)
		after_ms = max_known(after_ms, run->gaps.items[instant->gap].to_ms - 1);
	instant->before_ms = instant->at_ms;
	instant->read_ms = (after_ms / step_ms + 1) * step_ms;
	instant->at_ms = min_known(instant->read_ms, run->covered.to_ms);
	return true;
}

static void put_value(double value, const struct instant *instant, FILE *out)
{
	fprintf(out, "} %.15g", value);
	if (known(instant->at_ms))
		fprintf(out, " %" PRId64 ".%03d", instant->at_ms / 1000,
			(int)(instant->at_ms % 1000));
	fputc('\n', out);
}

static void put_header(const char *name, const char *type, const char *unit, const char *help,
		       FILE *out)
{
	fprintf(out, "# TYPE gcsift_%s %s\n", name, type);
	if (unit)
		fprintf(out, "# UNIT gcsift_%s %s\n", name, unit);
	fprintf(out, "# HELP gcsift_%s %s\n", name, help);
}

static void put_histogram_point(const struct exported_run *exported, enum pause_kind kind,
				const struct instant *instant, FILE *out)
{
	const struct pause_histogram *histogram = &exported->run->pauses[kind];
	const char *labels = exported->labels, *name = pause_kind_names[kind];
	bool has_lengths = exported->study->run.format != FORMAT_JSTAT;
	double count = 0;

	for (size_t i = 0; i < PAUSE_BUCKET_COUNT - 1 && has_lengths; i++) {
		double bound = (double)bucket_bounds_ns[i] / NS_PER_S;

		count += metric_value(&histogram->buckets[i], instant->read_ms);
		/* The canonical form of a whole bound is "1.0". */
		fprintf(out, "gcsift_pause_seconds_bucket{%s,kind=\"%s\",le=\"%g%s\"", labels, name,
			bound, bound == floor(bound) ? ".0" : "");
		put_value(count, instant, out);
	}
	count += metric_value(&histogram->buckets[PAUSE_BUCKET_COUNT - 1], instant->read_ms);
	fprintf(out, "gcsift_pause_seconds_bucket{%s,kind=\"%s\",le=\"+Inf\"", labels, name);
	put_value(count, instant, out);
	fprintf(out, "gcsift_pause_seconds_count{%s,kind=\"%s\"", labels, name);
	put_value(count, instant, out);
	fprintf(out, "gcsift_pause_seconds_sum{%s,kind=\"%s\"", labels, name);
	put_value(metric_value(&histogram->total, instant->read_ms) / NS_PER_S, instant, out);
}

static void put_histograms(const struct exported_run *exported, FILE *out)
{
	const double *figures = exported->study->diagnosis->figures;

	for (enum pause_kind kind = 0; kind < PAUSE_KIND_COUNT; kind++) {
		struct instant instant = first_instant(exported);

		/* Alerts on Full GCs need a series that stands at zero. */
		if (isnan(figures[FIGURE_PAUSE_COUNT]) ||
		    (exported->run->pauses[kind].total.count == 0 && kind != PAUSE_FULL))
			continue;
		do
			put_histogram_point(exported, kind, &instant, out);
		while (next_instant(exported, &instant));
	}
}

static void put_series(const struct exported_run *exported, enum metric metric, FILE *out)
{
	const struct family *family = &families[metric];
	bool in_seconds = family->unit && strcmp(family->unit, "seconds") == 0;
	struct instant instant = first_instant(exported);

	do {
		const struct metric_point *point =
			metric_at(&exported->run->series[metric], instant.read_ms);
		double value = point ? point->value : 0;

		if (!point && family->behaviour == GAUGE)
			continue;
		if (point && family->behaviour == STEP_GAUGE && point->at_ms <= instant.before_ms)
			value = 0;
		fprintf(out, "gcsift_%s%s{%s", family->name,
			family->behaviour == COUNTER ? "_total" : "", exported->labels);
		put_value(in_seconds ? value / NS_PER_S : round(value), &instant, out);
	} while (next_instant(exported, &instant));
}

static bool is_of_one_step(enum metric metric)
{
	return metric == METRIC_LONGEST_PAUSE || metric == METRIC_ALLOCATION_RATE ||
	       metric == METRIC_PROMOTION_RATE;
}

static void put_family(const struct exported_run *all, size_t count, enum metric metric, FILE *out)
{
	const struct family *family = &families[metric];
	bool has_header = false, is_counter = family->behaviour == COUNTER;

	for (size_t i = 0; i < count; i++) {
		bool is_present = all[i].is_present;

		if ((is_present && is_of_one_step(metric)) ||
		    (family->figure < FIGURE_COUNT &&
		     isnan(all[i].study->diagnosis->figures[family->figure])) ||
		    (family->behaviour == GAUGE && all[i].run->series[metric].count == 0))
			continue;
		if (!has_header)
			put_header(short_text_of("%s%s", family->name,
						 is_present && is_counter ? "_total" : "")
					   .text,
				   is_counter ? "counter" : "gauge",
				   is_present ? NULL : family->unit, family->help, out);
		has_header = true;
		put_series(&all[i], metric, out);
	}
}

static void put_state(const struct exported_run *exported, const char *name, double value,
		      FILE *out)
{
	if (!isnan(value))
		fprintf(out, "gcsift_%s{%s} %.15g\n", name, exported->labels, value);
}

/* What the run as a whole shows. It has no history to backfill. */
static void put_states(const struct exported_run *all, size_t count, FILE *out)
{
	put_header("last_event_timestamp_seconds", "gauge", NULL,
		   "When the log was last written to.", out);
	for (size_t i = 0; i < count; i++)
		put_state(&all[i], "last_event_timestamp_seconds",
			  to_s(to_double(all[i].study->diagnosis->last.wall_ns)), out);
	put_header("heap_max_bytes", "gauge", NULL, "The maximum heap.", out);
	for (size_t i = 0; i < count; i++)
		put_state(&all[i], "heap_max_bytes",
			  all[i].study->diagnosis->figures[FIGURE_HEAP_MAX_BYTES], out);
	put_header("finding", "gauge", NULL, "1 for each root cause that the run shows.", out);
	for (size_t i = 0; i < count; i++) {
		const struct diagnosis *diagnosis = all[i].study->diagnosis;

		for (size_t j = 0; j < diagnosis->findings.count; j++) {
			const struct finding *finding = &diagnosis->findings.items[j];

			if (!finding->caused_by)
				fprintf(out, "gcsift_finding{%s,finding=\"%s\",level=\"%s\"} 1\n",
					all[i].labels, finding->id,
					severity_names[finding->severity]);
		}
	}
}

void metrics_write(const struct studies *studies, const struct added_labels *labels,
		   enum metrics_format format, FILE *out)
{
	struct exported_run *all = xcalloc(studies->count + 1, sizeof *all);
	char **label_sets = series_labels(studies, labels);
	bool is_present = format == METRICS_PROMETHEUS;

	put_header("pause_seconds", "histogram", is_present ? NULL : "seconds",
		   "Stop-the-world GC pauses.", out);
	for (size_t i = 0; i < studies->count; i++) {
		all[i] = (struct exported_run){ studies->items[i], study_metrics(studies->items[i]),
						label_sets[i], is_present };
		put_histograms(&all[i], out);
	}
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		put_family(all, studies->count, metric, out);
	if (is_present)
		put_states(all, studies->count, out);
	else
		fputs("# EOF\n", out);
	for (size_t i = 0; i < studies->count; i++)
		free(label_sets[i]);
	free(label_sets);
	free(all);
}
