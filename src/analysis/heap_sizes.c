#include "analysis/heap_sizes.h"

#include "hotspot/flags.h"

/* Serial and CMS round their spaces to this. */
#define SPACE_ALIGNMENT (64 * KB)

void heap_sizes_init(struct heap_sizes *sizes, const struct run *run)
{
	*sizes = (struct heap_sizes){
		.heap_bytes = UNKNOWN,
		.young_bytes = UNKNOWN,
		.eden_bytes = UNKNOWN,
		.old_bytes = UNKNOWN,
		.survivor_bytes = UNKNOWN,
		.inferred_survivor_bytes = UNKNOWN,
		.least_heap_bytes = UNKNOWN,
		.most_heap_bytes = UNKNOWN,
		.heap_peak_bytes = UNKNOWN,
		.meta_peak_bytes = UNKNOWN,
		.humongous_peak_bytes = UNKNOWN,
	};
	heap_sizes_read_flags(sizes, run);
}

static int64_t flag_within(const struct run *run, const char *name, int64_t most)
{
	int64_t number = jvm_flag_number(&run->flags, name);

	return number > 0 && number <= most ? number : to_int(flag_default(run, name));
}

void heap_sizes_read_flags(struct heap_sizes *sizes, const struct run *run)
{
	sizes->target_survivor_pct = flag_within(run, "TargetSurvivorRatio", 100);
	sizes->max_young_bytes = flag_within(run, "MaxNewSize", KB * KB * GB);
	sizes->new_ratio = flag_within(run, "NewRatio", INT32_MAX);
	sizes->survivor_ratio = flag_within(run, "SurvivorRatio", INT32_MAX);
}

static inline void take_heap(struct heap_sizes *sizes, const struct usage *heap)
{
	if (heap->capacity_bytes != sizes->heap_bytes && known(heap->capacity_bytes)) {
		sizes->heap_bytes = heap->capacity_bytes;
		sizes->least_heap_bytes = min_known(sizes->least_heap_bytes, heap->capacity_bytes);
		sizes->most_heap_bytes = max_known(sizes->most_heap_bytes, heap->capacity_bytes);
	}
	sizes->heap_peak_bytes =
		max_known(sizes->heap_peak_bytes, max_known(heap->before_bytes, heap->after_bytes));
}

void heap_sizes_take_peaks(struct heap_sizes *sizes, const struct usage *spaces)
{
	const struct usage *meta = &spaces[SPACE_META];

	take_heap(sizes, &spaces[SPACE_HEAP]);
	sizes->meta_peak_bytes =
		max_known(sizes->meta_peak_bytes, max_known(meta->before_bytes, meta->after_bytes));
}

void heap_sizes_take_spaces(struct heap_sizes *sizes, const struct usage *spaces)
{
	heap_sizes_take_peaks(sizes, spaces);
	sizes->young_bytes = known_or(spaces[SPACE_YOUNG].capacity_bytes, sizes->young_bytes);
	sizes->eden_bytes = known_or(spaces[SPACE_EDEN].capacity_bytes, sizes->eden_bytes);
	sizes->old_bytes = known_or(spaces[SPACE_OLD].capacity_bytes, sizes->old_bytes);
	sizes->survivor_bytes =
		known_or(spaces[SPACE_SURVIVOR].capacity_bytes, sizes->survivor_bytes);
	sizes->humongous_peak_bytes =
		max_known(sizes->humongous_peak_bytes, spaces[SPACE_HUMONGOUS].before_bytes);
}

/* Eden is at most as full as it can be, so the smallest remainder is the best. */
static void infer_survivor(struct heap_sizes *sizes, const struct pause_context *context)
{
	const struct usage *before = &context->last->young;
	int64_t rest_bytes;

	if (has_trait(context->run, TRAIT_YOUNG_REGIONS)) {
		sizes->inferred_survivor_bytes = to_int(to_double(context->young->before_bytes) /
							(double)sizes->survivor_ratio);
		return;
	}
	if ((before->capacity_bytes | before->after_bytes | context->young->before_bytes) < 0)
		return;
	rest_bytes = before->capacity_bytes - (context->young->before_bytes - before->after_bytes);
	if (rest_bytes <= 0 || rest_bytes > before->capacity_bytes / 2)
		return;
	if (before->capacity_bytes == context->young->capacity_bytes)
		rest_bytes = min_known(rest_bytes, sizes->inferred_survivor_bytes);
	sizes->inferred_survivor_bytes = max_known(rest_bytes, SPACE_ALIGNMENT);
}

void heap_sizes_take_pause(struct heap_sizes *sizes, const struct pause_context *context)
{
	int64_t desired_bytes = context->pause->desired_survivor_bytes;

	/* Parallel desires a whole survivor space, the others a share of it. */
	if (known(desired_bytes) && has_trait(context->run, TRAIT_ADAPTIVE_SIZE_POLICY))
		sizes->survivor_bytes = desired_bytes;
	else if (known(desired_bytes))
		sizes->survivor_bytes =
			to_int(to_double(desired_bytes) * 100 / (double)sizes->target_survivor_pct);
	heap_sizes_take_spaces(sizes, context->pause->spaces);
	if (context->pause->kind == PAUSE_YOUNG && context->cause <= CAUSE_ALLOCATION &&
	    !known(sizes->survivor_bytes))
		infer_survivor(sizes, context);
}

void heap_sizes_take_cycle(struct heap_sizes *sizes, const struct cycle *cycle)
{
	take_heap(sizes, &cycle->heap);
	sizes->meta_peak_bytes = max_known(sizes->meta_peak_bytes, cycle->meta_bytes);
}

void heap_sizes_take_occupancy(struct heap_sizes *sizes, const struct occupancy *heap)
{
	take_heap(sizes,
		  &(struct usage){ heap->used_bytes, heap->used_bytes, heap->capacity_bytes });
}

/* A heap summary may be older than the last resizing. */
static bool summary_is_current(const struct heap_sizes *sizes, const struct run *run)
{
	int64_t young_bytes = plus(run->facts[FACT_EDEN_BYTES], run->facts[FACT_SURVIVOR_BYTES]);

	return known(young_bytes) && known_or(sizes->young_bytes, young_bytes) == young_bytes;
}

int64_t heap_sizes_survivor_bytes(const struct heap_sizes *sizes, const struct run *run)
{
	int64_t bytes = sizes->inferred_survivor_bytes;

	if (summary_is_current(sizes, run))
		return run->facts[FACT_SURVIVOR_BYTES];
	if (known(sizes->survivor_bytes) || !known(bytes))
		return sizes->survivor_bytes;
	return bytes - bytes % SPACE_ALIGNMENT;
}

int64_t heap_sizes_old_limit_bytes(const struct heap_sizes *sizes, const struct run *run)
{
	int64_t heap_max_bytes = run->facts[FACT_HEAP_MAX_BYTES];
	int64_t young_bytes = known_or(run->facts[FACT_YOUNG_MAX_BYTES], sizes->max_young_bytes);

	if (known(run->facts[FACT_OLD_MAX_BYTES]))
		return max_known(run->facts[FACT_OLD_MAX_BYTES], sizes->old_bytes);
	if (!known(heap_max_bytes) || heap_max_bytes == run->facts[FACT_HEAP_INITIAL_BYTES])
		return sizes->old_bytes;
	if (!known(young_bytes))
		young_bytes =
			max_known(heap_max_bytes / (sizes->new_ratio + 1),
				  plus(sizes->young_bytes, heap_sizes_survivor_bytes(sizes, run)));
	return max_known(minus(heap_max_bytes, young_bytes), sizes->old_bytes);
}

int64_t heap_sizes_heap_limit_bytes(const struct heap_sizes *sizes, const struct run *run)
{
	return max_known(run->facts[FACT_HEAP_MAX_BYTES], sizes->most_heap_bytes);
}

double heap_sizes_room_bytes(const struct heap_sizes *sizes, const struct run *run)
{
	int64_t old_bytes = has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS)
				    ? heap_sizes_old_limit_bytes(sizes, run)
				    : UNKNOWN;

	return to_double(known_or(old_bytes, heap_sizes_heap_limit_bytes(sizes, run)));
}

/* HotSpot prints the young capacity without the survivor space that stands empty. */
static void report_generations(const struct heap_sizes *sizes, const struct run *run,
			       double *figures)
{
	double survivor = to_double(heap_sizes_survivor_bytes(sizes, run));
	double eden = known(sizes->young_bytes) ? to_double(sizes->young_bytes) - survivor
						: to_double(run->facts[FACT_EDEN_BYTES]);

	if (!(eden > 0))
		eden = NAN;
	figures[FIGURE_SURVIVOR_SIZE_BYTES] = survivor;
	figures[FIGURE_EDEN_SIZE_BYTES] = eden;
	figures[FIGURE_YOUNG_SIZE_BYTES] = eden + 2 * survivor;
	figures[FIGURE_OLD_SIZE_BYTES] = to_double(sizes->old_bytes);
	figures[FIGURE_NEW_RATIO] = ratio(to_double(sizes->old_bytes), eden + 2 * survivor);
	figures[FIGURE_SURVIVOR_RATIO] = ratio(eden, survivor);
}

void heap_sizes_report(const struct heap_sizes *sizes, const struct run *run, double *figures)
{
	figures[FIGURE_HEAP_MAX_BYTES] = to_double(run->facts[FACT_HEAP_MAX_BYTES]);
	figures[FIGURE_HEAP_CAPACITY_BYTES] = to_double(sizes->heap_bytes);
	figures[FIGURE_HEAP_PEAK_BYTES] = to_double(sizes->heap_peak_bytes);
	figures[FIGURE_META_PEAK_BYTES] = to_double(sizes->meta_peak_bytes);
	if (has_trait(run, TRAIT_EQUAL_REGIONS))
		figures[FIGURE_REGION_SIZE_BYTES] = to_double(run->facts[FACT_REGION_BYTES]);
	if (has_trait(run, TRAIT_YOUNG_REGIONS)) {
		figures[FIGURE_EDEN_SIZE_BYTES] = to_double(sizes->eden_bytes);
		figures[FIGURE_HUMONGOUS_PEAK_BYTES] = to_double(sizes->humongous_peak_bytes);
	} else if (may_have_trait(run, TRAIT_CONTIGUOUS_GENERATIONS)) {
		report_generations(sizes, run, figures);
	}
}
