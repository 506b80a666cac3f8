/* A pause and the collection before it, for the parts of the analysis that look at the heap. */
#ifndef GCSIFT_ANALYSIS_PAUSE_CONTEXT_H
#define GCSIFT_ANALYSIS_PAUSE_CONTEXT_H

#include "analysis/event_stats.h"
#include "hotspot/causes.h"
#include "hotspot/collector.h"

#define FULL_OLD_SHARE 0.98

/* The heap as the last collection left it. All is unknown at the start and after a gap. */
struct previous_gc {
	enum pause_kind kind; /* PAUSE_OTHER without one */
	unsigned marks;
	int64_t duration_ns;
	struct usage heap, young, old;
	int64_t humongous_bytes;
};

struct pause_context {
	const struct run *run;
	const struct event *event;
	const struct pause *pause;
	const struct usage *heap, *young, *old;
	enum cause cause;
	const struct previous_gc *last;
};

static inline bool is_from_start(const struct run *run)
{
	return run->facts[FACT_FROM_START] == 1;
}

static inline bool has_failed(const struct pause *pause)
{
	return pause->marks & (MARK_PROMOTION_FAILED | MARK_EVACUATION_FAILED | MARK_PINNED);
}

/* Whether the application allocated nothing since the last collection. */
static inline bool follows_at_once(const struct pause_context *context)
{
	return known(context->heap->before_bytes) &&
	       fabs(to_double(context->heap->before_bytes) -
		    to_double(context->last->heap.after_bytes)) <=
		       to_double(context->heap->before_bytes) / 500;
}

#endif
