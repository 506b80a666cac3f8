#include "predict/sizing.h"

#include "base/stats.h"
#include "base/strbuf.h"
#include "hotspot/flags.h"
#include "predict/forecaster.h"
#include "predict/layout.h"
#include "predict/trials.h"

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

struct sizer {
	struct forecaster forecaster;
	double young_share; /* of a young generation that flags fix, or NAN */
};

static void sizer_open(struct sizer *sizer, const struct observed_run *observed)
{
	const struct run *run = observed->run;

	forecaster_open(&sizer->forecaster, observed, &(struct jvm_flags){ 0 });
	sizer->young_share = NAN;
	if (has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) && observed->workload->count > 0) {
		struct layout layout = layout_of_run(run, observed->diagnosis, observed->workload);

		/* Beside an old generation that has hardly grown, it seems to be most of the heap.
		 */
		if (layout.young_is_set)
			sizer->young_share = layout.young < (layout.heap_is_stated ? 1 : 0.5) *
								     sizer->forecaster.demand.heap
						     ? layout.young / sizer->forecaster.demand.heap
						     : 1 / (flag_default(run, "NewRatio") + 1);
	} else if (has_trait(run, TRAIT_YOUNG_REGIONS)) {
		sizer->young_share = to_double(jvm_flag_number(&run->flags, "NewSize")) /
				     sizer->forecaster.demand.heap;
	}
	if (!(sizer->young_share < 1))
		sizer->young_share = NAN;
}

static double young_for(const struct sizer *sizer, double heap)
{
	return round_up(sizer->young_share * heap, MB);
}

static double time_pct(const struct observed_run *observed, double collections, double pause_ms)
{
	const double *figures = observed->diagnosis->figures;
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

static struct size_point point_at(const struct sizer *sizer, double heap)
{
	const struct forecaster *forecaster = &sizer->forecaster;
	struct size_point point = { heap, young_for(sizer, heap) };
	struct jvm_flags flags = { 0 };
	struct forecast forecast;
	struct error err;

	jvm_flags_fix_heap(&flags, heap);
	if (!isnan(point.young))
		jvm_flags_addf(&flags, "-Xmn%s", flag_size(point.young).text);
	point.fit =
		forecaster_ask(forecaster, &flags, &forecast, &err) < 0 ? FIT_FAILS : forecast.fit;
	if (point.fit == FIT_UNKNOWN) {
		point.fit = demand_fit(&forecaster->demand, heap);
		if (point.fit == FIT_FITS && !demand_is_met(&forecaster->demand, heap) &&
		    heap < BLIND_HEAP_PER_LIVE * forecaster->demand.live_high)
			point.fit = FIT_TIGHT;
	}
	point.collections = forecast.ranges[counted_figure(forecaster->observed->run)];
	point.pause_total_ms = forecast.ranges[FIGURE_PAUSE_TOTAL_MS];
	add_time(&point, forecaster->observed);
	forecast_release(&forecast);
	jvm_flags_release(&flags);
	return point;
}

static struct size_point logged_point(const struct sizer *sizer)
{
	const struct observed_run *observed = sizer->forecaster.observed;
	struct size_point point = point_at(sizer, sizer->forecaster.demand.heap);
	double count = forecast_logged(observed->diagnosis, counted_figure(observed->run));
	double ms = observed->diagnosis->figures[FIGURE_PAUSE_TOTAL_MS];

	point.collections = (struct range){ count, count, count };
	point.pause_total_ms = (struct range){ ms, ms, ms };
	add_time(&point, observed);
	return point;
}

static bool fits(const void *context, double heap)
{
	const struct sizer *sizer = context;
	struct size_point point = point_at(sizer, heap);

	return point.fit == FIT_FITS &&
	       !(point.gc_time_pct.estimate > MOST_PAUSE_PCT &&
		 heap < sizer->forecaster.demand.heap &&
		 !has_trait(sizer->forecaster.observed->run, TRAIT_CONCURRENT_EVACUATION));
}

/* NULL where the log allows one. */
static char *why_no_safe_heap(const struct sizer *sizer)
{
	const struct observed_run *observed = sizer->forecaster.observed;
	const double *figures = observed->diagnosis->figures;

	if (has_trait(observed->run, TRAIT_NEVER_COLLECTS))
		return xasprintf(
			"Epsilon never collects, so its heap must hold all that is allocated: %s here.",
			human_bytes(figures[FIGURE_ALLOCATED_BYTES]).text);
	if (observed->diagnosis->live_set_course == COURSE_LEAK)
		return xstrdup(
			"The live set keeps growing, so a larger heap only buys time. Fix the leak first.");
	if (isnan(sizer->forecaster.demand.live_high) ||
	    (observed->workload->count == 0 && !(figures[FIGURE_CYCLE_COUNT] > 0) &&
	     !(figures[FIGURE_YOUNG_COUNT] > 0)))
		return xasprintf(
			"The log shows no collection with the heap's sizes. Log for longer, with %s.",
			logging_flags_for(observed->run, NEED_PAUSES));
	return NULL;
}

static double find_safe_heap(const struct sizer *sizer, char **why_not)
{
	double heap;

	*why_not = why_no_safe_heap(sizer);
	if (*why_not)
		return NAN;
	heap = demand_safe_heap(&sizer->forecaster.demand, fits, sizer);
	if (isnan(heap))
		*why_not = xstrdup(
			"The model expects Full GCs or stalls at every size, so more heap is not the remedy. See 'gcsift advise'.");
	return heap;
}

double smallest_safe_heap(const struct observed_run *observed)
{
	struct sizer sizer;
	char *why_not;
	double heap;

	sizer_open(&sizer, observed);
	heap = find_safe_heap(&sizer, &why_not);
	forecaster_close(&sizer.forecaster);
	free(why_not);
	return heap;
}

static void add_young(const struct sizer *sizer, struct jvm_flags *flags)
{
	double young = young_for(sizer, to_double(jvm_flag_number(flags, "MaxHeapSize")));

	if (!isnan(young))
		jvm_flags_addf(flags, "-Xmn%s", flag_size(young).text);
}

static int predict_with_young(const void *sizer, const struct jvm_flags *flags,
			      struct forecast *forecast, struct error *err)
{
	struct jvm_flags all = { 0 };
	int status;

	for (size_t i = 0; i < flags->count; i++)
		jvm_flags_add(&all, flags->items[i].word);
	add_young(sizer, &all);
	status = forecaster_ask(&((const struct sizer *)sizer)->forecaster, &all, forecast, err);
	jvm_flags_release(&all);
	return status;
}

void search_smaller_heaps(const struct observed_run *observed, const struct search_goal *goal,
			  struct candidates *candidates)
{
	struct sizer sizer;

	sizer_open(&sizer, observed);
	candidates->why_no_gain = why_no_safe_heap(&sizer);
	if (!candidates->why_no_gain)
		trials_add_smaller_heaps(
			&(struct trials){ observed, predict_with_young, &sizer, goal, candidates });
	for (size_t i = 0; i < candidates->count; i++)
		add_young(&sizer, &candidates->items[i].flags);
	forecaster_close(&sizer.forecaster);
}

/* 64 MB, 96 MB, 128 MB, 192 MB... */
static double round_size_above(double bytes)
{
	double power = exp2(floor(log2(bytes)));

	return bytes < 1.5 * power ? 1.5 * power : 2 * power;
}

/* Without a clock, a doubling must save a tenth of the cost at the smallest safe heap. */
static double find_ample_heap(const struct sizer *sizer, double smallest)
{
	struct size_point first = point_at(sizer, smallest), point = first;
	bool is_timed = !isnan(first.gc_time_pct.estimate);
	double little = has_trait(sizer->forecaster.observed->run, TRAIT_CONCURRENT_EVACUATION)
				? LITTLE_CYCLE_PCT
				: LITTLE_PAUSE_PCT;

	if (isnan(first.pause_total_ms.estimate))
		return NAN;
	while (point.heap <= FARTHEST * fmax(sizer->forecaster.demand.heap, smallest / 2)) {
		struct size_point doubled = point_at(sizer, 2 * point.heap);

		if (is_timed ? point.gc_time_pct.estimate - doubled.gc_time_pct.estimate < little &&
				       point.gc_time_pct.estimate < 100
			     : point.pause_total_ms.estimate - doubled.pause_total_ms.estimate <
				       first.pause_total_ms.estimate / 10)
			return point.heap;
		point = point_at(sizer, round_size_above(point.heap));
	}
	return NAN;
}

static void add_point(struct sizing *sizing, const struct sizer *sizer, double heap, double closest)
{
	size_t at = 0;

	if (isnan(heap) || sizing->count == MOST_SIZES)
		return;
	for (size_t i = 0; i < sizing->count; i++) {
		double other = sizing->points[i].heap;

		if (max(other, heap) <= closest * min(other, heap))
			return;
		at += other < heap;
	}
	for (size_t i = sizing->count++; i > at; i--)
		sizing->points[i] = sizing->points[i - 1];
	sizing->points[at] = heap == sizing->present ? logged_point(sizer) : point_at(sizer, heap);
}

/* From below the smallest size of interest to above the largest, in round steps. */
static void add_points(struct sizing *sizing, const struct sizer *sizer)
{
	double low = fmin(sizing->smallest_safe, sizing->present) / 2;
	double high =
		max(8 * low, fmax(2 * or_else(sizing->ample, sizing->present), sizing->present));
	double heap = round_size_above(max(low, 4 * MB));
	double stride = max(1, pow(high / low, 1.0 / (MOST_SIZES - 4)) / 1.25);

	add_point(sizing, sizer, sizing->present, 1);
	add_point(sizing, sizer, sizing->smallest_safe, 1);
	add_point(sizing, sizer, sizing->ample, 1);

	while (heap <= high) {
		add_point(sizing, sizer, heap, CLOSEST_SIZES);
		heap = round_size_above(heap * stride);
	}
}

static char *note_for(const struct sizer *sizer, const struct sizing *sizing)
{
	const struct observed_run *observed = sizer->forecaster.observed;
	const struct demand *demand = &sizer->forecaster.demand;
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
	if (demand->needs_more_heap)
		strbuf_join(
			&note, " ",
			"The logged heap ran short, which hides how much the load would take: size again from a log of the larger heap.");
	jvm_flags_fix_heap(&flags, largest->heap);
	forecaster_ask(&sizer->forecaster, &flags, &forecast, &err);
	if (forecast.withheld || forecast.hint)
		strbuf_join(&note, " ", "%s",
			    forecast.withheld ? forecast.withheld : forecast.hint);
	forecast_release(&forecast);
	jvm_flags_release(&flags);
	return note.text;
}

void sizing_of(struct sizing *sizing, const struct observed_run *observed)
{
	struct sizer sizer;

	sizer_open(&sizer, observed);
	*sizing = (struct sizing){ .present = sizer.forecaster.demand.heap, .ample = NAN };
	sizing->smallest_safe = find_safe_heap(&sizer, &sizing->withheld);
	if (!isnan(sizing->smallest_safe))
		sizing->ample = find_ample_heap(&sizer, sizing->smallest_safe);
	if (!isnan(sizing->smallest_safe) ||
	    (!isnan(sizing->present) && observed->diagnosis->figures[FIGURE_PAUSE_COUNT] > 0)) {
		add_points(sizing, &sizer);
		sizing->note = note_for(&sizer, sizing);
	}
	forecaster_close(&sizer.forecaster);
}

void sizing_release(struct sizing *sizing)
{
	free(sizing->withheld);
	free(sizing->note);
}
