#include "predict/container.h"

#include "base/strbuf.h"
#include "hotspot/ergonomics.h"
#include "predict/safe_heap.h"

/* Thread stacks, malloc arenas and buffers: from a small program's to a usual service's. */
#define SMALL_REST (96.0 * MB)
#define USUAL_REST (128.0 * MB)
#define LEAST_REST (24.0 * MB)
/* Compiled code and symbols grow with the classes. */
#define PER_METASPACE 1.75
#define ASSUMED_METASPACE (80.0 * MB)
#define ASSUMED_METASPACE_SHARE 0.1 /* of a limit, at most */
#define LIMIT_MARGIN 1.1
/* A heap may stay up to the one share of the memory, but is set to no more than the other. */
#define TOLERABLE_SHARE_OF_MEMORY 0.9
#define HEAP_SHARE_OF_MEMORY 0.75

/* Card tables, marking bitmaps, remembered sets and forwarding tables. */
static double table_share(const struct run *run)
{
	if (has_trait(run, TRAIT_SINGLE_THREADED))
		return 0.01;
	return has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) ? 0.05 : 0.08;
}

struct native_memory native_memory_of(const struct observed_run *observed, double limit, double rss)
{
	const double *figures = observed->figures;
	/* Pages that were committed and never used are not resident. */
	double resident_heap =
		fmin(figures[FIGURE_HEAP_PEAK_BYTES], figures[FIGURE_HEAP_CAPACITY_BYTES]);
	double metaspace = figures[FIGURE_META_PEAK_BYTES], tables = table_share(observed->run);
	double classes =
		or_else(metaspace, fmin(ASSUMED_METASPACE, ASSUMED_METASPACE_SHARE * limit));

	if (rss > resident_heap)
		return (struct native_memory){ max(rss - resident_heap,
						   LEAST_REST + or_else(metaspace, 0)),
					       tables,
					       metaspace,
					       1,
					       resident_heap,
					       true };
	return (struct native_memory){ min(SMALL_REST + classes, USUAL_REST) +
					       PER_METASPACE * classes,
				       tables, metaspace, HEAP_SHARE_OF_MEMORY };
}

double native_memory_beside(const struct native_memory *native, double heap)
{
	return native->fixed + native->heap_share * max(0, heap - native->measured_heap);
}

double container_limit(const struct native_memory *native, double heap)
{
	double limit = max(LIMIT_MARGIN * (heap + native_memory_beside(native, heap)),
			   heap / native->most_heap_share);

	return round_up(limit, max(16 * MB, size_step(limit)));
}

bool heap_crowds_memory(double heap, double memory)
{
	return heap > TOLERABLE_SHARE_OF_MEMORY * memory;
}

/* 0 where there is no room for one. */
static double heap_within_limit(const struct native_memory *native, double limit)
{
	double heap = max(0, limit / LIMIT_MARGIN - native->fixed);

	heap -= native->heap_share * max(0, heap - native->measured_heap) /
		(1 + native->heap_share);
	heap = min(heap, native->most_heap_share * limit);
	return heap < SMALLEST_HEAP ? 0 : round_down(heap, size_step(heap));
}

double heap_ceiling_in(const struct observed_run *observed, double memory)
{
	struct native_memory native = native_memory_of(observed, memory, NAN);

	return isnan(memory) ? INFINITY : heap_within_limit(&native, memory);
}

static struct container_choice choose(const struct container_plan *plan,
				      const struct sizing *sizing, double heap)
{
	const struct size_point *largest = &sizing->points[sizing->count - 1];
	double limit = container_limit(&plan->native, heap);

	if (heap <= plan->largest_heap)
		limit = min(limit, plan->present_limit);
	return (struct container_choice){ heap, limit,
					  round_up(heap * largest->young / largest->heap, MB),
					  ceil(1000 * heap / limit) / 10 };
}

struct container_plan container_plan_of(const struct observed_run *observed,
					const struct sizing *sizing, double limit, double rss)
{
	struct container_plan plan = { native_memory_of(observed, limit, rss), limit };
	double wanted = or_else(sizing->ample, sizing->present);

	plan.largest_heap = isnan(limit) ? NAN : heap_within_limit(&plan.native, limit);
	plan.smallest = choose(&plan, sizing, sizing->smallest_safe);
	plan.advised = choose(&plan, sizing,
			      fmax(sizing->smallest_safe,
				   fmin(wanted, or_else(plan.largest_heap, sizing->present))));
	return plan;
}

char *container_flags(const struct run *run, const struct container_choice *choice)
{
	struct strbuf flags = { 0 };

	/* In a small container the JVM would choose Serial. */
	if (run->collector == COLLECTOR_G1 || run->collector == COLLECTOR_PARALLEL)
		strbuf_addf(&flags, "-XX:+%s ", collector_flag(run->collector));
	strbuf_addf(&flags, "-XX:MaxRAMPercentage=%.1f -XX:InitialRAMPercentage=%.1f",
		    choice->percentage, choice->percentage);
	if (needs_min_ram_percentage(choice->heap, choice->limit))
		strbuf_addf(&flags, " -XX:MinRAMPercentage=%.1f", choice->percentage);
	if (!isnan(choice->young))
		strbuf_addf(&flags, " -Xmn%s", flag_size(choice->young).text);
	return flags.text;
}
