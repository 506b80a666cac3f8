/* OutOfMemoryErrors by kind, and what the last collections before them achieved. */
#ifndef GCSIFT_ANALYSIS_EXHAUSTION_H
#define GCSIFT_ANALYSIS_EXHAUSTION_H

#include "analysis/heap_sizes.h"
#include "hotspot/out_of_memory.h"

/* The reports of one kind. The place, the text and the sizes are those of the first. */
struct oom_reports {
	struct event_stats seen;
	char text[128];
	double used_bytes, limit_bytes; /* the heap after the collections before it, or NAN */
};

/* A collection that an allocation had to wait for: the JVM's last step before an error. */
struct last_resort {
	bool seen;
	int64_t used_bytes, end_ns, collections_since;
};

/* Starts zeroed. */
struct exhaustion {
	struct oom_reports errors[OOM_KIND_COUNT]; /* OOM_HEAP only where the heap was full */
	struct oom_reports with_room;		   /* "Java heap space" where it was not */
	struct last_resort resort;
	bool has_latest;
	int64_t latest_bytes; /* the heap after the last collection */

	/* Last-ditch collections for Metaspace. Without its sizes they are unproven. */
	struct event_stats ditch_freed, ditch_failed, ditch_unproven;
	bool ditch_was_last;			 /* an unproven one is the latest collection */
	double meta_bytes;			 /* after the last cycle, if Metaspace caused it */
	double ditch_from_bytes, ditch_to_bytes; /* of the last that freed the space */
};

/* A pause that collects, and a completed cycle of ZGC or Shenandoah. */
void exhaustion_take_pause(struct exhaustion *exhaustion, const struct pause_context *context);
void exhaustion_take_cycle(struct exhaustion *exhaustion, const struct event *event,
			   enum cause cause);
void exhaustion_take_error(struct exhaustion *exhaustion, const struct run *run,
			   const struct heap_sizes *sizes, const struct event *event);
void exhaustion_break(struct exhaustion *exhaustion);

#endif
