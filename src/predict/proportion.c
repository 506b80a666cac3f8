#include "predict/proportion.h"

#include "base/stats.h"
#include "hotspot/collector.h"
#include "predict/demand.h"
#include "predict/layout.h"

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

/* Of the collections that a full eden brought on. */
static void usual_sizes(const struct workload *workload, double *eden, double *capacity)
{
	struct sum edens = { 0 }, capacities = { 0 };

	for (size_t i = 0; i < workload->count; i++) {
		if (workload->items[i].early)
			continue;
		sum_add(&edens, to_int(workload->items[i].allocated));
		sum_add(&capacities, to_int(workload->items[i].heap_capacity));
	}
	*eden = sum_mean(&edens);
	*capacity = sum_mean(&capacities);
}

static void add_full_gcs(const struct observed_run *observed, const struct demand *demand,
			 double old, double survival, struct forecast *forecast)
{
	const struct workload *workload = observed->workload;
	const double *figures = observed->diagnosis->figures;
	double live = min(demand->live_high, 0.9 * min(old, forecast->old_bytes));
	double promoted = or_else(figures[FIGURE_PROMOTED_BYTES], demand->live_high) * survival;
	double count = (double)workload->fulls_ns.count * survival * (old - live) /
		       (forecast->old_bytes - live);
	struct range *range = &forecast->ranges[FIGURE_FULL_COUNT];

	if (count == 0 && !has_trait(observed->run, TRAIT_CONCURRENT_SWEEP) &&
	    forecast->old_bytes < old)
		count = floor(FULL_MARGIN * promoted / forecast->old_bytes);
	range_include(range, (double)workload->forced_fulls_ns.count + count);
	range_include(&forecast->ranges[FIGURE_PAUSE_TOTAL_MS],
		      (figures[FIGURE_PAUSE_TOTAL_MS] - figures[FIGURE_FULL_PAUSE_TOTAL_MS] -
		       to_ms(workload->cycle_pauses_ns.total)) *
				      survival +
			      to_ms(workload->cycle_pauses_ns.total +
				    workload->forced_fulls_ns.total +
				    count * or_else(sum_mean(&workload->fulls_ns), 0)));
	range_include(range, (double)workload->forced_fulls_ns.count + count * FULL_MARGIN);
	range_include(range, (double)workload->forced_fulls_ns.count);
	range_round(range);
}

void forecast_by_proportion(const struct observed_run *observed, const struct jvm_flags *flags,
			    struct forecast *forecast)
{
	const struct workload *workload = observed->workload;
	const struct run *run = observed->run;
	struct demand demand = demand_of(observed);
	struct range *young = &forecast->ranges[FIGURE_YOUNG_COUNT];
	double heap = to_double(jvm_flag_number(flags, "MaxHeapSize"));
	double initial =
		or_else(to_double(jvm_flag_number(flags, "InitialHeapSize")), demand.initial_heap);
	double given = to_double(jvm_flag_number(flags, "MaxNewSize"));
	double forced = (double)workload->forced_youngs_ns.count;
	double logged = max(0, observed->diagnosis->figures[FIGURE_YOUNG_COUNT] - forced);
	double eden, capacity, young_size, new_young, grown, stays, growth;
	struct layout layout;

	usual_sizes(workload, &eden, &capacity);
	if (!may_have_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) || !only_resizes(observed, flags) ||
	    isnan(eden + capacity + demand.live_high))
		return;
	layout = layout_of_run(run, observed->diagnosis, workload);
	young_size = layout.young_is_set && layout.young < demand.heap ? layout.young : NAN;
	new_young = or_else(given, or_else(young_size, heap / 3));
	if (new_young > heap - MB)
		return;
	grown = isnan(young_size) ? (isnan(given) ? heap / capacity : EDEN_SHARE * given / eden)
				  : new_young / young_size;
	stays = isnan(given) ? min(grown, max(1, initial / capacity)) : grown;
	growth = demand_would_grow(&demand, heap) ? grown : stays;
	forecast->old_bytes = heap - new_young;

	/* Given room, the collections that were Full GCs become young ones. */
	range_include(
		young,
		forced + (heap > demand.heap
				  ? max(logged, (double)workload->young_gc_count - forced -
							(double)workload->forced_fulls_ns.count)
				  : logged) /
				 growth);
	range_include(young, forced + logged / grown);
	range_include(young, forced + logged / stays);
	range_widen(young, COUNT_MARGIN, 0);
	range_round(young);
	add_full_gcs(observed, &demand, demand.heap - or_else(young_size, demand.heap / 3),
		     pow(growth, -SURVIVAL_POWER), forecast);
	range_widen(&forecast->ranges[FIGURE_PAUSE_TOTAL_MS], PAUSE_MARGIN, 0);
	free(forecast->hint);
	forecast->hint = xasprintf("This is a rough answer, in proportion to the sizes. %s",
				   forecast->withheld);
	free(forecast->withheld);
	forecast->withheld = NULL;
}
