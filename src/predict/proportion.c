#include "predict/proportion.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_MARGIN 1.35
#define PAUSE_MARGIN 2
/* Eden's share of a young generation that the JVM divides. */
#define EDEN_SHARE 0.8
/* Promotion and copying per byte allocated fall with this power of eden's size. */
#define SURVIVAL_POWER 0.5
#define FULL_MARGIN 1.5

static bool only_resizes(const struct observed_run *observed, const struct jvm_flags *flags)
{
	for (size_t i = 0; i < flags->count; i++) {
		const char *name = flags->items[i].name;
		const struct jvm_flag *present = jvm_flag_find(&observed->run->flags, name);
		const char *collector = collector_flag(observed->run->collector);

		if (!strstr(name, "HeapSize") && !strstr(name, "NewSize") &&
		    !(collector && strcmp(name, collector) == 0) &&
		    !(present && strcmp(present->value, flags->items[i].value) == 0))
			return false;
	}
	return jvm_flag_find(flags, "MaxHeapSize");
}

/* How the sizes change. `growth` is eden's factor, which lies between `least` and `most`. */
struct resizing {
	double growth, least, most;
	double old, new_old;
	bool adds_heap;
};

static struct resizing resizing_of(const struct observed_run *observed,
				   const struct jvm_flags *flags)
{
	const struct demand *demand = &observed->demand;
	const struct layout *layout = &observed->layout;
	double heap = jvm_flag_real(flags, "MaxHeapSize");
	double initial = or_else(jvm_flag_real(flags, "InitialHeapSize"), demand->initial_heap);
	double fixed = layout->young_is_set && layout->young < demand->heap ? layout->young : NAN;
	double young = or_else(jvm_flag_real(flags, "MaxNewSize"), fixed);
	double parts = flag_in_effect(observed->run, "NewRatio") + 1, stays;
	struct sum edens = { 0 }, capacities = { 0 };
	struct resizing resizing = {
		.old = demand->heap - or_else(fixed, demand->heap / parts),
		.new_old = heap - or_else(young, heap / parts),
		.adds_heap = heap > demand->heap,
	};

	for (size_t i = 0; i < observed->workload->count; i++) {
		const struct young_gc *gc = &observed->workload->items[i];

		/* Only the collections that a full eden brought on show its size. */
		sum_add(&edens, gc->early ? UNKNOWN : to_int(gc->allocated));
		sum_add(&capacities, gc->early ? UNKNOWN : to_int(gc->heap_capacity));
	}
	if (isnan(young)) {
		resizing.most = heap / sum_mean(&capacities);
		stays = min(resizing.most, max(1, initial / sum_mean(&capacities)));
	} else {
		resizing.most = stays =
			or_else(young / fixed, EDEN_SHARE * young / sum_mean(&edens));
	}
	resizing.least = stays;
	if (isnan(young) && initial < min(heap, demand->initial_heap))
		resizing.least *= initial / min(heap, demand->initial_heap);
	resizing.growth = demand_would_grow(demand, heap) ? resizing.most : stays;
	return resizing;
}

static void add_young_gcs(const struct observed_run *observed, const struct resizing *resizing,
			  struct range *ranges)
{
	struct range *range = &ranges[FIGURE_YOUNG_COUNT];
	const struct workload *workload = observed->workload;
	double forced = (double)workload->forced_youngs_ns.count;
	double logged = max(0, observed->figures[FIGURE_YOUNG_COUNT] - forced);
	/* Given room, the Full GCs that took the place of young ones become young ones again. */
	double due = (double)(workload->young_gc_count - workload->forced_fulls_ns.count) - forced;

	range_include(range, forced + (resizing->adds_heap ? max(logged, due) : logged) /
					      resizing->growth);
	range_include(range, forced + logged / resizing->most);
	range_include(range, forced + logged / resizing->least);
	range_widen(ranges, FIGURE_YOUNG_COUNT, COUNT_MARGIN, 0);
}

/* Full GCs come as often as promotion fills the old space beside the live set. */
static double full_count(const struct observed_run *observed, const struct resizing *resizing,
			 double survival)
{
	double live = observed->demand.live_high;
	double logged = (double)observed->workload->fulls_ns.count;
	double promoted = or_else(observed->figures[FIGURE_PROMOTED_BYTES], live);

	live = min(live, 0.9 * min(resizing->old, resizing->new_old));
	if (logged > 0)
		return logged * survival * (resizing->old - live) / (resizing->new_old - live);
	if (has_trait(observed->run, TRAIT_CONCURRENT_SWEEP) || resizing->new_old >= resizing->old)
		return 0;
	return floor(FULL_MARGIN * promoted * survival / resizing->new_old);
}

static void add_costs(const struct observed_run *observed, const struct resizing *resizing,
		      struct range *ranges)
{
	const struct workload *workload = observed->workload;
	const struct pause_time *young = &observed->diagnosis->pause_time[PAUSE_YOUNG];
	double survival = pow(resizing->growth, -SURVIVAL_POWER);
	double fulls = full_count(observed, resizing, survival);
	double forced = (double)workload->forced_fulls_ns.count;

	range_include(&ranges[FIGURE_FULL_COUNT], forced + fulls);
	range_include(&ranges[FIGURE_FULL_COUNT], forced + fulls * FULL_MARGIN);
	range_include(&ranges[FIGURE_FULL_COUNT], forced + fulls / FULL_MARGIN);
	range_widen(ranges, FIGURE_FULL_COUNT, 1, 0);
	range_include(&ranges[FIGURE_PAUSE_TOTAL_MS],
		      to_ms((young->total_ns - young->waited_ns) * survival + young->waited_ns +
			    workload->cycle_pauses_ns.total + workload->forced_fulls_ns.total +
			    fulls * or_else(sum_mean(&workload->fulls_ns), 0)));
	range_widen(ranges, FIGURE_PAUSE_TOTAL_MS, PAUSE_MARGIN, 0);
}

void forecast_by_proportion(const struct observed_run *observed, const struct jvm_flags *flags,
			    struct forecast *forecast)
{
	struct resizing resizing;

	if (!may_have_trait(observed->run, TRAIT_CONTIGUOUS_GENERATIONS) ||
	    !only_resizes(observed, flags) || observed->workload->count < 2)
		return;
	resizing = resizing_of(observed, flags);
	if (!(resizing.growth > 0 && resizing.new_old >= MB && observed->demand.live_high > 0))
		return;
	add_young_gcs(observed, &resizing, forecast->ranges);
	add_costs(observed, &resizing, forecast->ranges);
	forecast->old_bytes = resizing.new_old;
	forecast->hint = xasprintf("This is a rough answer, in proportion to the sizes. %s",
				   forecast->withheld);
	free(forecast->withheld);
	forecast->withheld = NULL;
}
