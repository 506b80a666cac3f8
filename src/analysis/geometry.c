#include "analysis/geometry.h"

/* Serial and CMS round their spaces to this. */
#define SPACE_ALIGNMENT (64 * KB)

void geometry_init(struct geometry *geometry)
{
	*geometry = (struct geometry){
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
		.target_survivor_pct = 50,
		.max_young_bytes = UNKNOWN,
		.new_ratio = 2,
		.survivor_ratio = 8,
	};
}

static int64_t flag_within(const struct run *run, const char *name, int64_t most, int64_t otherwise)
{
	int64_t number = jvm_flag_number(&run->flags, name);

	return number > 0 && number <= most ? number : otherwise;
}

void geometry_read_flags(struct geometry *geometry, const struct run *run)
{
	geometry->target_survivor_pct = flag_within(run, "TargetSurvivorRatio", 100, 50);
	geometry->max_young_bytes = flag_within(run, "MaxNewSize", KB * KB * GB, UNKNOWN);
	geometry->new_ratio = flag_within(run, "NewRatio", INT32_MAX, 2);
	geometry->survivor_ratio = flag_within(run, "SurvivorRatio", INT32_MAX, 8);
}

void geometry_take_heap(struct geometry *geometry, const struct usage *heap)
{
	geometry->heap_bytes = known_or(heap->capacity_bytes, geometry->heap_bytes);
	geometry->least_heap_bytes = smaller(geometry->least_heap_bytes, heap->capacity_bytes);
	geometry->most_heap_bytes = larger(geometry->most_heap_bytes, heap->capacity_bytes);
	geometry->heap_peak_bytes =
		larger(geometry->heap_peak_bytes, larger(heap->before_bytes, heap->after_bytes));
}

static void take_spaces(struct geometry *geometry, const struct usage *spaces)
{
	const struct usage *meta = &spaces[SPACE_META];

	geometry_take_heap(geometry, &spaces[SPACE_HEAP]);
	geometry->young_bytes = known_or(spaces[SPACE_YOUNG].capacity_bytes, geometry->young_bytes);
	geometry->eden_bytes = known_or(spaces[SPACE_EDEN].capacity_bytes, geometry->eden_bytes);
	geometry->old_bytes = known_or(spaces[SPACE_OLD].capacity_bytes, geometry->old_bytes);
	geometry->survivor_bytes =
		known_or(spaces[SPACE_SURVIVOR].capacity_bytes, geometry->survivor_bytes);
	geometry->meta_peak_bytes =
		larger(geometry->meta_peak_bytes, larger(meta->before_bytes, meta->after_bytes));
	geometry->humongous_peak_bytes =
		larger(geometry->humongous_peak_bytes, spaces[SPACE_HUMONGOUS].before_bytes);
}

/* Eden is at most as full as it can be, so the smallest remainder is the best. */
static void infer_survivor(struct geometry *geometry, const struct scene *scene)
{
	const struct usage *before = &scene->last->young;
	int64_t rest_bytes = minus(before->capacity_bytes,
				   minus(scene->young->before_bytes, before->after_bytes));

	if (scene->run->collector == COLLECTOR_G1) {
		geometry->inferred_survivor_bytes =
			whole(real(scene->young->before_bytes) / (double)geometry->survivor_ratio);
		return;
	}
	if (!(real(rest_bytes) > 0 && real(rest_bytes) <= real(before->capacity_bytes) / 2))
		return;
	if (before->capacity_bytes == scene->young->capacity_bytes)
		rest_bytes = smaller(rest_bytes, geometry->inferred_survivor_bytes);
	geometry->inferred_survivor_bytes = larger(rest_bytes, SPACE_ALIGNMENT);
}

void geometry_take_pause(struct geometry *geometry, const struct scene *scene)
{
	int64_t desired_bytes = scene->pause->desired_survivor_bytes;

	/* Parallel desires a whole survivor space, the others a share of it. */
	if (known(desired_bytes) && scene->run->collector == COLLECTOR_PARALLEL)
		geometry->survivor_bytes = desired_bytes;
	else if (known(desired_bytes))
		geometry->survivor_bytes =
			whole(real(desired_bytes) * 100 / (double)geometry->target_survivor_pct);
	take_spaces(geometry, scene->pause->spaces);
	if (scene->pause->kind == PAUSE_YOUNG && scene->cause <= CAUSE_ALLOCATION)
		infer_survivor(geometry, scene);
}

void geometry_take_other(struct geometry *geometry, const struct event *event)
{
	const struct occupancy *occupancy = &event->occupancy;

	if (event->type == EVENT_SAMPLE) {
		take_spaces(geometry, event->sample.spaces);
	} else if (event->type == EVENT_CYCLE) {
		geometry_take_heap(geometry, &event->cycle.heap);
		geometry->meta_peak_bytes =
			larger(geometry->meta_peak_bytes, event->cycle.meta_bytes);
	} else {
		geometry_take_heap(geometry,
				   &(struct usage){ occupancy->used_bytes, occupancy->used_bytes,
						    occupancy->capacity_bytes });
	}
}

/* A heap summary may be older than the last resizing. */
static bool summary_is_current(const struct geometry *geometry, const struct run *run)
{
	int64_t young_bytes = plus(run->facts[FACT_EDEN_BYTES], run->facts[FACT_SURVIVOR_BYTES]);

	return known(young_bytes) && known_or(geometry->young_bytes, young_bytes) == young_bytes;
}

int64_t geometry_survivor_bytes(const struct geometry *geometry, const struct run *run)
{
	int64_t bytes = geometry->inferred_survivor_bytes;

	if (summary_is_current(geometry, run))
		return run->facts[FACT_SURVIVOR_BYTES];
	if (known(geometry->survivor_bytes) || !known(bytes))
		return geometry->survivor_bytes;
	return bytes - bytes % SPACE_ALIGNMENT;
}

int64_t geometry_old_limit_bytes(const struct geometry *geometry, const struct run *run)
{
	int64_t heap_max_bytes = run->facts[FACT_HEAP_MAX_BYTES];
	int64_t young_bytes = known_or(run->facts[FACT_YOUNG_MAX_BYTES], geometry->max_young_bytes);

	if (known(run->facts[FACT_OLD_MAX_BYTES]))
		return larger(run->facts[FACT_OLD_MAX_BYTES], geometry->old_bytes);
	if (!known(heap_max_bytes) || heap_max_bytes == run->facts[FACT_HEAP_INITIAL_BYTES])
		return geometry->old_bytes;
	if (!known(young_bytes))
		young_bytes =
			larger(heap_max_bytes / (geometry->new_ratio + 1),
			       plus(geometry->young_bytes, geometry_survivor_bytes(geometry, run)));
	return larger(minus(heap_max_bytes, young_bytes), geometry->old_bytes);
}

int64_t geometry_heap_limit_bytes(const struct geometry *geometry, const struct run *run)
{
	return larger(run->facts[FACT_HEAP_MAX_BYTES], geometry->most_heap_bytes);
}

double geometry_room_bytes(const struct geometry *geometry, const struct run *run)
{
	int64_t old_bytes = has_guarantee(run) ? geometry_old_limit_bytes(geometry, run) : UNKNOWN;

	return real(known_or(old_bytes, geometry_heap_limit_bytes(geometry, run)));
}

/* HotSpot prints the young capacity without the survivor space that stands empty. */
static void report_generations(const struct geometry *geometry, const struct run *run,
			       double *figures)
{
	double survivor = real(geometry_survivor_bytes(geometry, run));
	double eden = known(geometry->young_bytes) ? real(geometry->young_bytes) - survivor
						   : real(run->facts[FACT_EDEN_BYTES]);

	if (!(eden > 0))
		eden = NAN;
	figures[FIGURE_SURVIVOR_SIZE_BYTES] = survivor;
	figures[FIGURE_EDEN_SIZE_BYTES] = eden;
	figures[FIGURE_YOUNG_SIZE_BYTES] = eden + 2 * survivor;
	figures[FIGURE_OLD_SIZE_BYTES] = real(geometry->old_bytes);
	figures[FIGURE_NEW_RATIO] = ratio(real(geometry->old_bytes), eden + 2 * survivor);
	figures[FIGURE_SURVIVOR_RATIO] = ratio(eden, survivor);
}

void geometry_report(const struct geometry *geometry, const struct run *run, double *figures)
{
	figures[FIGURE_HEAP_MAX_BYTES] = real(run->facts[FACT_HEAP_MAX_BYTES]);
	figures[FIGURE_HEAP_CAPACITY_BYTES] = real(geometry->heap_bytes);
	figures[FIGURE_HEAP_PEAK_BYTES] = real(geometry->heap_peak_bytes);
	figures[FIGURE_META_PEAK_BYTES] = real(geometry->meta_peak_bytes);
	if (run->collector == COLLECTOR_G1 || run->collector == COLLECTOR_SHENANDOAH)
		figures[FIGURE_REGION_SIZE_BYTES] = real(run->facts[FACT_REGION_BYTES]);
	if (run->collector == COLLECTOR_G1) {
		figures[FIGURE_EDEN_SIZE_BYTES] = real(geometry->eden_bytes);
		figures[FIGURE_HUMONGOUS_PEAK_BYTES] = real(geometry->humongous_peak_bytes);
	} else if (has_guarantee(run) || run->collector == COLLECTOR_UNKNOWN) {
		report_generations(geometry, run, figures);
	}
}
