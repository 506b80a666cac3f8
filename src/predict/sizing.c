#include "predict/sizing.h"

#include "base/strbuf.h"
#include "predict/safe_heap.h"

#include <stdlib.h>

/* More heap buys little once doubling it saves less than this, in points of the time. */
#define LITTLE_PAUSE_PCT 1
#define LITTLE_CYCLE_PCT 5
/* Beyond this multiple of the present heap the models say nothing. */
#define FARTHEST 8
/* A heap is not safe where it brings pauses above this share of the time. */
#define MOST_PAUSE_PCT 25
/* Where no model answers, by the live set alone. */
#define BLIND_HEAP_PER_LIVE 4
#define CLOSEST_SIZES 1.1

static double time_pct(const struct observed_run *observed, double collections, double pause_ms)
{
	const double *figures = observed->figures;
	double observed_ms = 1000 * figures[FIGURE_OBSERVED_S];
	double share =
		has_trait(observed->run, TRAIT_CONCURRENT_EVACUATION)
			? ratio(collections * figures[FIGURE_CYCLE_MEAN_MS], observed_ms)
			: ratio(pause_ms,
				max(0, observed_ms - figures[FIGURE_PAUSE_TOTAL_MS]) + pause_ms);

	return share > 1 ? 100 : 100 * share;
}

static void add_time(struct size_point *point, const struct observed_run *observed)
{
	const struct range *count = &point->collections, *ms = &point->pause_total_ms;

	point->gc_time_pct = (struct range){ time_pct(observed, count->low, ms->low),
					     time_pct(observed, count->estimate, ms->estimate),
					     time_pct(observed, count->high, ms->high) };
}

static enum figure counted_figure(const struct run *run)
{
	return has_trait(run, TRAIT_CONCURRENT_EVACUATION) ? FIGURE_CYCLE_COUNT
							   : FIGURE_YOUNG_COUNT;
}

static struct size_point point_at(const struct forecaster *forecaster, double heap)
{
	const struct observed_run *observed = forecaster->observed;
	const struct demand *demand = &observed->demand;
	struct forecast forecast = forecast_of_heap(forecaster, heap);
	struct size_point point = { heap, young_in_heap(observed, heap), forecast.fit,
				    forecast.ranges[counted_figure(observed->run)],
				    forecast.ranges[FIGURE_PAUSE_TOTAL_MS] };

	if (point.fit == FIT_UNKNOWN) {
		point.fit = demand_fit(demand, heap);
		if (point.fit == FIT_FITS && !demand_is_met(demand, heap) &&
		    heap < BLIND_HEAP_PER_LIVE * demand->live_high)
			point.fit = FIT_TIGHT;
	}
	add_time(&point, observed);
	return point;
}

static struct size_point logged_point(const struct forecaster *forecaster)
{
	const struct observed_run *observed = forecaster->observed;
	struct size_point point = point_at(forecaster, observed->demand.heap);
	double count = forecast_logged(observed->figures, counted_figure(observed->run));
	double ms = observed->figures[FIGURE_PAUSE_TOTAL_MS];

	point.collections = (struct range){ count, count, count };
	point.pause_total_ms = (struct range){ ms, ms, ms };
	add_time(&point, observed);
	return point;
}

static bool is_safe(const struct forecaster *forecaster, double heap)
{
	const struct observed_run *observed = forecaster->observed;
	struct size_point point = point_at(forecaster, heap);

	return point.fit == FIT_FITS &&
	       !(point.gc_time_pct.estimate > MOST_PAUSE_PCT && heap < observed->demand.heap &&
		 !has_trait(observed->run, TRAIT_CONCURRENT_EVACUATION));
}

double smallest_safe_heap(const struct observed_run *observed)
{
	struct forecaster forecaster = forecaster_open(observed, COLLECTOR_UNKNOWN);
	char *why_not = why_no_safe_heap(observed);
	double heap = why_not ? NAN : find_safe_heap(&forecaster, 0, is_safe);

	forecaster_close(&forecaster);
	free(why_not);
	return heap;
}

/* 64 MB, 96 MB, 128 MB, 192 MB... */
static double round_size_above(double bytes)
{
	double power = exp2(floor(log2(bytes)));

	return bytes < 1.5 * power ? 1.5 * power : 2 * power;
}

/* Without a clock, a doubling must save a tenth of the cost at the smallest safe heap. */
static double find_ample_heap(const struct forecaster *forecaster, double smallest)
{
	struct size_point first = point_at(forecaster, smallest), point = first;
	bool is_timed = !isnan(first.gc_time_pct.estimate);
	double little = has_trait(forecaster->observed->run, TRAIT_CONCURRENT_EVACUATION)
				? LITTLE_CYCLE_PCT
				: LITTLE_PAUSE_PCT;

	if (isnan(first.pause_total_ms.estimate))
		return NAN;
	while (point.heap <= FARTHEST * fmax(forecaster->observed->demand.heap, smallest / 2)) {
		struct size_point doubled = point_at(forecaster, 2 * point.heap);

		if (is_timed ? point.gc_time_pct.estimate - doubled.gc_time_pct.estimate < little &&
				       point.gc_time_pct.estimate < 100
			     : point.pause_total_ms.estimate - doubled.pause_total_ms.estimate <
				       first.pause_total_ms.estimate / 10)
			return point.heap;
		point = point_at(forecaster, round_size_above(point.heap));
	}
	return NAN;
}

static void add_point(struct sizing *sizing, const struct forecaster *forecaster, double heap,
		      double closest)
{
	if (isnan(heap) || sizing->count == MOST_SIZES)
		return;
	for (size_t i = 0; i < sizing->count; i++)
		if (max(sizing->points[i].heap, heap) <=
		    closest * min(sizing->points[i].heap, heap))
			return;
	sizing->points[sizing->count++] =
		heap == sizing->present ? logged_point(forecaster) : point_at(forecaster, heap);
}

/* From below the smallest size of interest to above the largest, in round steps. */
static void add_points(struct sizing *sizing, const struct forecaster *forecaster)
{
	double low = fmin(sizing->smallest_safe, sizing->present) / 2;
	double high =
		max(8 * low, fmax(2 * or_else(sizing->ample, sizing->present), sizing->present));
	double heap = round_size_above(max(low, 4 * MB));
	double stride = max(1, pow(high / low, 1.0 / (MOST_SIZES - 4)) / 1.25);

	add_point(sizing, forecaster, sizing->present, 1);
	add_point(sizing, forecaster, sizing->smallest_safe, 1);
	add_point(sizing, forecaster, sizing->ample, 1);
	while (heap <= high) {
		add_point(sizing, forecaster, heap, CLOSEST_SIZES);
		heap = round_size_above(heap * stride);
	}
	qsort(sizing->points, sizing->count, sizeof *sizing->points, compare_doubles);
}

static char *note_for(const struct forecaster *forecaster, const struct sizing *sizing)
{
	const struct observed_run *observed = forecaster->observed;
	const struct demand *demand = &observed->demand;
	enum course course = observed->diagnosis->live_set_course;
	const struct size_point *largest = &sizing->points[sizing->count - 1];
	struct strbuf note = { 0 };
	struct forecast forecast;
	struct jvm_flags flags = { 0 };
	struct error err;

	if (course == COURSE_RISING || course == COURSE_LEAK_OR_WARM_UP)
		strbuf_addf(
			&note,
			"The live set was still rising at the end of the log, so a longer run may need more.");
	else if (!demand->live_is_measured)
		strbuf_addf(
			&note,
			"No old collection has tested much of the heap, so less may do: run 'jcmd PID GC.run' once under full load.");
	if (isnan(sizing->ample) &&
	    !isnan(sizing->smallest_safe + largest->pause_total_ms.estimate) &&
	    largest->heap != sizing->present)
		strbuf_join(&note, " ", "More heap still saves time at %d times the present one.",
			    FARTHEST);
	if (demand->heap_is_stated && demand->initial_heap < demand->heap)
		strbuf_join(
			&note, " ",
			"The logged heap grew from %s to %s; the other sizes have -Xms equal to -Xmx.",
			human_bytes(demand->initial_heap).text,
			human_bytes(demand->most_committed).text);
	if (demand->needs_more_heap)
		strbuf_join(
			&note, " ",
			"The logged heap ran short, which hides how much the load would take: size again from a log of the larger heap.");
	jvm_flags_fix_heap(&flags, or_else(sizing->smallest_safe, largest->heap));
	forecaster_ask(forecaster, &flags, &forecast, &err);
	if (forecast.withheld || forecast.hint)
		strbuf_join(&note, " ", "%s",
			    forecast.withheld ? forecast.withheld : forecast.hint);
	forecast_release(&forecast);
	jvm_flags_release(&flags);
	return note.text;
}

void sizing_of(struct sizing *sizing, const struct observed_run *observed)
{
	struct forecaster forecaster = forecaster_open(observed, COLLECTOR_UNKNOWN);

	*sizing = (struct sizing){ .present = observed->demand.heap, NAN, NAN };
	if (!(sizing->withheld = why_no_safe_heap(observed)))
		sizing->smallest_safe = find_safe_heap(&forecaster, 0, is_safe);
	if (!isnan(sizing->smallest_safe)) {
		sizing->ample = find_ample_heap(&forecaster, sizing->smallest_safe);
		sizing->smallest_flags = heap_flags(observed, sizing->smallest_safe);
	} else if (!sizing->withheld) {
		sizing->withheld = xstrdup(
			"The model expects Full GCs or stalls at every size, so more heap is not the remedy. See 'gcsift advise'.");
	}
	if (!isnan(sizing->smallest_safe) ||
	    (!isnan(sizing->present) && observed->figures[FIGURE_PAUSE_COUNT] > 0)) {
		add_points(sizing, &forecaster);
		sizing->note = note_for(&forecaster, sizing);
	}
	forecaster_close(&forecaster);
}

void sizing_release(struct sizing *sizing)
{
	free(sizing->withheld);
	free(sizing->smallest_flags);
	free(sizing->note);
}
