#include "advice/present_flags.h"

#include "advice/flag_line.h"
#include "hotspot/ergonomics.h"
#include "model/redact.h"

/* Given flags may be another run's, and two collectors stop the JVM. */
static bool selects_collector(const struct jvm_flag *flag, const struct run *run)
{
	return is_collector_flag(flag->name) || ((strcmp(flag->name, "UseParallelOldGC") == 0 ||
						  strcmp(flag->name, "UseParNewGC") == 0) &&
						 !flag_is_usable(run, flag->name));
}

static void copy_flag(struct jvm_flags *line, const struct jvm_flag *flag, const struct run *run)
{
	int64_t bytes = jvm_flag_number(&run->flags, flag->name);

	if (!span_ends(span_of(flag->name), "Size") || bytes < MB || bytes % KB != 0 ||
	    strstr(flag->name, "LAB"))
		jvm_flags_add(line, flag->word);
	else
		jvm_flags_addf(line, "-XX:%s=%s", flag->name, flag_size((double)bytes).text);
}

static void copy_flags(struct jvm_flags *line, const struct run *run,
		       const struct jvm_flags *written)
{
	int64_t young;

	for (size_t i = 0; i < run->flags.count; i++) {
		const struct jvm_flag *flag = &run->flags.items[i];

		if (flag == jvm_flag_find(&run->flags, flag->name) &&
		    flag_is_about_gc(flag->name) && !selects_collector(flag, run) &&
		    (jvm_flag_find(written, flag->name) || !flag_is_derived(run, flag)))
			copy_flag(line, flag, run);
	}
	young = jvm_flag_number(line, "NewSize");
	if (young > 0 && young == jvm_flag_number(line, "MaxNewSize")) {
		flag_line_remove(line, "NewSize");
		flag_line_remove(line, "MaxNewSize");
		jvm_flags_add_size(line, "-Xmn", (double)young);
	}
}

static void add_heap(struct jvm_flags *line, const struct run *run, const struct jvm_flags *written,
		     const struct layout *layout)
{
	bool by_share = !jvm_flag_find(written, "MaxHeapSize") &&
			(jvm_flag_find(written, "MaxRAMPercentage") || max_heap_is_by_share(run));
	bool sets_initial =
		!by_share || jvm_flag_find(written, "InitialHeapSize") ||
		(!jvm_flag_find(written, "MaxRAMPercentage") && !initial_heap_is_by_share(run));

	/* The user wrote -Xmx alone, and the log agrees. */
	if (jvm_flag_find(written, "MaxHeapSize") && !jvm_flag_find(written, "InitialHeapSize") &&
	    initial_heap_is_default(run, layout->initial_heap, layout->heap))
		sets_initial = false;
	flag_line_remove(line, "InitialHeapSize");
	flag_line_remove(line, "MaxHeapSize");
	if (sets_initial && layout->initial_heap >= 2 * MB &&
	    !(layout->initial_heap > layout->heap))
		jvm_flags_add_size(line, "-Xms", layout->initial_heap);
	if (!by_share)
		jvm_flags_add_size(line, "-Xmx", layout->heap);
}

static void infer_generations(struct jvm_flags *line, const struct run *run,
			      const struct layout *layout)
{
	if (layout->young_is_set && layout->young >= MB && layout->young < layout->heap &&
	    !jvm_flag_find(line, "MaxNewSize") && !jvm_flag_find(line, "NewRatio"))
		jvm_flags_add_size(line, "-Xmn", round(layout->young / MB) * MB);
	if (layout->survivor_ratio != flag_default(run, "SurvivorRatio") &&
	    !jvm_flag_find(line, "SurvivorRatio"))
		jvm_flags_addf(line, "-XX:SurvivorRatio=%.0f", layout->survivor_ratio);
	if (layout->max_threshold != layout_default_threshold(layout, run) &&
	    !jvm_flag_find(line, "MaxTenuringThreshold"))
		jvm_flags_addf(line, "-XX:MaxTenuringThreshold=%d", layout->max_threshold);
	if (has_trait(run, TRAIT_ADAPTIVE_SIZE_POLICY) && !layout->adaptive &&
	    !jvm_flag_find(line, "UseAdaptiveSizePolicy"))
		jvm_flags_add(line, "-XX:-UseAdaptiveSizePolicy");
}

/* The young size that G1 kept from its first collection, or NAN. Left alone, it tries others. */
static double fixed_g1_young(const struct run *run, const struct workload *workload, double region)
{
	size_t alike = 0, count = 0;
	double first;

	if (workload->count < 10 || run->facts[FACT_FROM_START] != 1)
		return NAN;
	first = workload->items[0].young_before;
	for (size_t i = 0; i < workload->count; i++) {
		const struct young_gc *gc = &workload->items[i];

		count += !gc->early && gc->copied;
		alike += !gc->early && gc->copied && gc->young_before == first;
	}
	/* A tight pause goal holds it at 5% of the heap. */
	if (count < 10 || alike * 10 < count * 9 ||
	    fabs(first - workload->items[0].heap_capacity / 20) <= region)
		return NAN;
	return first;
}

/* G1 aims at 2,048 regions. Older JDKs round the size down, and later ones up. */
static void infer_region(struct jvm_flags *line, const struct run *run, const struct layout *layout,
			 double region)
{
	double mean = (or_else(layout->initial_heap, 0) + layout->heap) / 2;
	double low = exp2(floor(
		log2((may_have_trait(run, TRAIT_REGIONS_FOLLOW_MEAN_HEAP) ? mean : layout->heap) /
		     2048)));
	double high = exp2(ceil(log2(layout->heap / 2048)));

	if ((region < min(low, G1_LARGEST_REGION_BYTES) ||
	     region > clamp(high, MB, G1_LARGEST_REGION_BYTES)) &&
	    !jvm_flag_find(line, "G1HeapRegionSize"))
		jvm_flags_add_size(line, "-XX:G1HeapRegionSize=", region);
}

static void infer_mode(struct jvm_flags *line, const struct run *run)
{
	bool generational = run->facts[FACT_GENERATIONAL] == 1;

	/* Later JDKs start with a warning, and without it JDK 21 would lose its generations. */
	if (run->collector == COLLECTOR_ZGC && !jvm_flag_find(line, "ZGenerational") &&
	    (generational ? may_have_trait(run, TRAIT_OPTIONAL_Z_GENERATIONS)
			  : flag_is_usable(run, "ZGenerational") &&
				    flag_default(run, "ZGenerational") == 1))
		jvm_flags_add(line, generational ? "-XX:+ZGenerational" : "-XX:-ZGenerational");
	if (run->collector == COLLECTOR_SHENANDOAH && generational &&
	    !jvm_flag_find(line, "ShenandoahGCMode"))
		jvm_flags_add(line, "-XX:ShenandoahGCMode=generational");
}

struct jvm_flags present_flags(const struct observed_run *observed, const struct layout *layout)
{
	const struct run *run = observed->run;
	struct jvm_flags line = { 0 }, written = { 0 };

	if (run->given_flags && !is_flag_listing(run->given_flags))
		jvm_flags_add(&written, run->given_flags);
	copy_flags(&line, run, &written);
	add_heap(&line, run, &written, layout);
	jvm_flags_release(&written);
	if (run->logged_flags || isnan(layout->heap))
		return line;
	if (has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS))
		infer_generations(&line, run, layout);
	if (has_trait(run, TRAIT_YOUNG_REGIONS)) {
		double region = observed->figures[FIGURE_REGION_SIZE_BYTES];
		double young = fixed_g1_young(run, observed->workload, region);

		infer_region(&line, run, layout, region);
		if (young >= MB && young < layout->heap && !run->given_flags)
			jvm_flags_add_size(&line, "-Xmn", young);
	}
	infer_mode(&line, run);
	return line;
}
