/* A pause in its setting: what the parts of the analysis that look at the heap all need. */
#ifndef GCSIFT_ANALYSIS_SCENE_H
#define GCSIFT_ANALYSIS_SCENE_H

#include "analysis/cause.h"
#include "analysis/measure.h"

/* The heap as the last collection left it. All is unknown at the start and after a gap. */
struct aftermath {
	enum pause_kind kind; /* PAUSE_OTHER without one */
	unsigned marks;
	int64_t duration_ns;
	struct usage heap, young, old;
	int64_t humongous_bytes;
};

struct scene {
	const struct run *run;
	const struct event *event;
	const struct pause *pause;
	const struct usage *heap, *young, *old;
	enum cause cause;
	const struct aftermath *last;
};

static inline bool evacuates_concurrently(const struct run *run)
{
	return run->collector == COLLECTOR_ZGC || run->collector == COLLECTOR_SHENANDOAH;
}

static inline bool is_from_start(const struct run *run)
{
	return run->facts[FACT_FROM_START] == 1;
}

static inline bool has_failed(const struct pause *pause)
{
	return pause->marks & (MARK_PROMOTION_FAILED | MARK_EVACUATION_FAILED | MARK_PINNED);
}

/* Whether lack of heap, rather than a request or Metaspace, brought the pause about. */
static inline bool is_for_space(enum cause cause)
{
	return cause <= CAUSE_GCLOCKER;
}

/* Whether the application allocated nothing since the last collection. */
static inline bool follows_at_once(const struct scene *scene)
{
	return known(scene->heap->before_bytes) &&
	       fabs(real(scene->heap->before_bytes) - real(scene->last->heap.after_bytes)) <=
		       real(scene->heap->before_bytes) / 500;
}

#endif
