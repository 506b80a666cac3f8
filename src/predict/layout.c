#include "predict/layout.h"

#include "base/stats.h"
#include "hotspot/adaptive_size.h"

double layout_unit(const struct layout *layout)
{
	return trait_holds(TRAIT_ADAPTIVE_SIZE_POLICY, layout->collector, 0) ? 512 * KB : 64 * KB;
}

/* CMS lowers the threshold only while SurvivorRatio is left alone. */
double layout_default_threshold(const struct layout *layout, const struct run *run)
{
	return layout->survivor_ratio == flag_default(run, "SurvivorRatio")
		       ? flag_default(run, "MaxTenuringThreshold")
		       : OLDEST_AGE;
}

double layout_survivor(const struct layout *layout)
{
	double unit = layout_unit(layout);

	return max(unit, round_down(layout->young / (layout->survivor_ratio + 2), unit));
}

double layout_eden(const struct layout *layout)
{
	return layout->young - 2 * layout_survivor(layout);
}

double layout_largest_survivor(const struct layout *layout)
{
	if (layout->survivor_ratio_is_set)
		return layout_survivor(layout);
	return round_down(layout->young / LEAST_YOUNG_PER_SURVIVOR, layout_unit(layout));
}

/* Without the sizes of the generations, eden is what is allocated between two collections. */
static double usual_allocation(const struct workload *workload, double share)
{
	double sizes[MAX_KEPT_GCS];
	size_t count = 0;

	for (size_t i = workload->count / 2; i < workload->count; i++)
		if (!workload->items[i].early)
			sizes[count++] = workload->items[i].allocated;
	return quantile(sizes, count, share);
}

static bool capacity_varies(const struct workload *workload)
{
	for (size_t i = 1; i < workload->count; i++)
		if (workload->items[i].heap_capacity != workload->items[0].heap_capacity)
			return true;
	return workload->least_young_capacity_bytes != workload->most_young_capacity_bytes;
}

/* Adaptive sizing is the default, and moves a boundary within a few collections. */
static bool is_adaptive(const struct run *run, const struct workload *workload)
{
	size_t copied = 0;

	if (!has_trait(run, TRAIT_ADAPTIVE_SIZE_POLICY))
		return false;
	if (run->logged_flags || jvm_flag_find(&run->flags, "UseAdaptiveSizePolicy"))
		return jvm_flag_real(&run->flags, "UseAdaptiveSizePolicy") != 0;
	for (size_t i = 0; i < workload->count; i++)
		copied += workload->items[i].copied;
	return workload->prints_threshold || copied < 10 || capacity_varies(workload);
}

/* The printed capacity of a heap at its maximum lacks one survivor space. */
static double survivor_by_difference(const struct layout *layout, const double *figures,
				     double eden)
{
	double rest = layout->heap - figures[FIGURE_HEAP_CAPACITY_BYTES];

	return rest > 0 && (layout->initial_heap == layout->heap || rest < eden / 5) ? rest : NAN;
}

static void measure_young(struct layout *layout, const struct run *run, const double *figures,
			  const struct workload *workload)
{
	double eden = or_else(figures[FIGURE_EDEN_SIZE_BYTES], usual_allocation(workload, 0.5));
	double survivor = or_else(figures[FIGURE_SURVIVOR_SIZE_BYTES],
				  survivor_by_difference(layout, figures, eden));
	double usual = flag_default(run, "SurvivorRatio"), seen = eden / survivor;
	double limit = or_else(to_double(run->facts[FACT_YOUNG_MAX_BYTES]),
			       jvm_flag_real(&run->flags, "MaxNewSize"));
	/* Whole megabytes blur a small survivor space. */
	double blur = isnan(figures[FIGURE_SURVIVOR_SIZE_BYTES]) ? MB : layout_unit(layout);

	/* A young generation that has been resized need not keep its proportions. */
	if (layout->adaptive || !(fabs(eden / usual - survivor) > blur) ||
	    (capacity_varies(workload) && seen > 2 * usual))
		seen = usual;
	layout->survivor_ratio =
		max(1, or_else(jvm_flag_real(&run->flags, "SurvivorRatio"), round(seen)));
	layout->young = or_else(figures[FIGURE_YOUNG_SIZE_BYTES],
				eden + 2 * or_else(survivor, eden / layout->survivor_ratio));
	layout->growing =
		!(figures[FIGURE_HEAP_CAPACITY_BYTES] + layout->young / 3 >= layout->heap) &&
		layout->initial_heap != layout->heap && !(layout->young >= 0.97 * limit);
	if (limit > 0 && limit < layout->heap && !layout->growing)
		layout->young = limit;
}

/* CMS logs a MaxNewSize whether or not it was given one. */
static bool young_is_set(const struct layout *layout, const struct run *run)
{
	double by_ratio = layout->heap / (flag_in_effect(run, "NewRatio") + 1);

	if (jvm_flag_find(&run->flags, "MaxNewSize") &&
	    (!has_trait(run, TRAIT_OWN_YOUNG_DEFAULTS) || !run->logged_flags))
		return true;
	/* Generations that grow need not keep their proportions. */
	if (!layout->heap_is_stated &&
	    (layout->initial_heap != layout->heap || run->collector == COLLECTOR_UNKNOWN))
		return false;
	/* Parallel may leave part of its young generation unused. */
	if (layout->adaptive && !known(run->facts[FACT_YOUNG_MAX_BYTES]))
		return layout->young > 1.05 * by_ratio + MB ||
		       (!layout->growing && layout->young < 0.7 * by_ratio);
	return !layout->growing && fabs(layout->young - by_ratio) > 0.03 * by_ratio + MB;
}

/* The printed capacity of contiguous generations lacks one survivor space. */
static void take_committed_heap(struct layout *layout, const struct run *run, const double *figures,
				const struct workload *workload)
{
	double unseen =
		or_else(figures[FIGURE_SURVIVOR_SIZE_BYTES],
			usual_allocation(workload, 0.5) / flag_in_effect(run, "SurvivorRatio"));
	double least = NAN, most = NAN;

	for (size_t i = 0; i < workload->count; i++) {
		least = fmin(least, workload->items[i].heap_capacity);
		most = fmax(most, workload->items[i].heap_capacity);
	}
	layout->heap = most + (has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) ? unseen : 0);
	/* Adaptive survivor spaces alone move the capacity by up to a ninth. */
	layout->initial_heap =
		or_else(layout->initial_heap, least < 0.85 * most ? least : layout->heap);
}

struct layout layout_of_run(const struct run *run, const double *figures,
			    const struct workload *workload)
{
	double threshold = or_else(to_double(workload->max_tenuring_threshold),
				   jvm_flag_real(&run->flags, "MaxTenuringThreshold"));
	struct layout layout = {
		.collector = run->collector,
		.heap = figures[FIGURE_HEAP_MAX_BYTES],
		.heap_is_stated = !isnan(figures[FIGURE_HEAP_MAX_BYTES]),
		.survivor_ratio_is_set = jvm_flag_find(&run->flags, "SurvivorRatio"),
		.initial_heap = to_double(run->facts[FACT_HEAP_INITIAL_BYTES]),
		.target_survivor_pct = clamp(flag_in_effect(run, "TargetSurvivorRatio"), 1, 100),
		.adaptive = is_adaptive(run, workload),
	};

	if (!layout.heap_is_stated)
		take_committed_heap(&layout, run, figures, workload);
	measure_young(&layout, run, figures, workload);
	layout.young_is_set = young_is_set(&layout, run);
	if (isnan(layout.initial_heap) && workload->count > 0 &&
	    workload->items[0].heap_capacity + layout.young / 3 >= layout.heap)
		layout.initial_heap = layout.heap;
	layout.max_threshold =
		(int)min(or_else(threshold, layout_default_threshold(&layout, run)), OLDEST_AGE);
	return layout;
}

static void resize(struct layout *layout, const struct run *run, const struct jvm_flags *flags)
{
	double heap = jvm_flag_real(flags, "MaxHeapSize"),
	       new_ratio = jvm_flag_real(flags, "NewRatio");
	double young = or_else(jvm_flag_real(flags, "MaxNewSize"), jvm_flag_real(flags, "NewSize"));

	layout->heap = or_else(heap, layout->heap);
	layout->initial_heap =
		or_else(jvm_flag_real(flags, "InitialHeapSize"), layout->initial_heap);
	if (layout->initial_heap > layout->heap)
		layout->initial_heap = layout->heap;
	if (!isnan(young)) {
		layout->young = young;
		layout->young_is_set = true;
		layout->growing =
			!jvm_flag_find(flags, "NewSize") && layout->initial_heap != layout->heap;
	} else if (!isnan(new_ratio) ||
		   (!layout->young_is_set &&
		    (!isnan(heap) || layout->growing || layout->initial_heap < layout->heap))) {
		new_ratio = or_else(new_ratio, flag_in_effect(run, "NewRatio"));
		layout->young = round_down(layout->heap / (new_ratio + 1), layout_unit(layout));
		layout->young_is_set = false;
		layout->growing = !(layout->initial_heap >= layout->heap);
	}
}

/* Of the logged layout, only what flags have set carries over. */
static struct layout switched(const struct run *run, struct layout layout)
{
	if (!trait_holds(TRAIT_CONTIGUOUS_GENERATIONS, layout.collector, 0)) {
		layout.young = jvm_flag_real(&run->flags, "MaxNewSize");
		layout.young_is_set = !isnan(layout.young) && jvm_flag_find(&run->flags, "NewSize");
	}
	layout.collector = run->collector;
	layout.survivor_ratio = flag_in_effect(run, "SurvivorRatio");
	layout.adaptive = flag_in_effect(run, "UseAdaptiveSizePolicy") == 1;
	layout.growing = !layout.young_is_set;
	return layout;
}

struct layout layout_with_flags(const struct run *logged, struct layout layout,
				const struct jvm_flags *flags)
{
	double threshold = jvm_flag_real(flags, "MaxTenuringThreshold");
	double survivor_ratio = jvm_flag_real(flags, "SurvivorRatio");
	struct run tried = *logged, *run = &tried;

	if (collector_of_flags(flags) != COLLECTOR_UNKNOWN)
		run->collector = collector_of_flags(flags);
	if (run->collector != layout.collector)
		layout = switched(run, layout);
	resize(&layout, run, flags);
	layout.survivor_ratio_is_set |= !isnan(survivor_ratio);
	layout.survivor_ratio = or_else(survivor_ratio, layout.survivor_ratio);
	layout.target_survivor_pct =
		or_else(jvm_flag_real(flags, "TargetSurvivorRatio"), layout.target_survivor_pct);
	if (!isnan(threshold))
		layout.max_threshold = (int)min(threshold, OLDEST_AGE);
	else if (!isnan(survivor_ratio) &&
		 layout.max_threshold == flag_default(run, "MaxTenuringThreshold") &&
		 !jvm_flag_find(&run->flags, "SurvivorRatio"))
		layout.max_threshold = OLDEST_AGE;
	if (has_trait(run, TRAIT_ADAPTIVE_SIZE_POLICY) &&
	    jvm_flag_find(flags, "UseAdaptiveSizePolicy"))
		layout.adaptive = jvm_flag_real(flags, "UseAdaptiveSizePolicy") != 0;
	return layout;
}
