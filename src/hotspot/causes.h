/* HotSpot's GC causes, grouped by what they mean. */
#ifndef GCSIFT_HOTSPOT_CAUSES_H
#define GCSIFT_HOTSPOT_CAUSES_H

#include "base/span.h"
#include "model/run.h"

enum cause {
	CAUSE_UNSTATED,	  /* JDK 7 and older print none by default */
	CAUSE_PREVENTIVE, /* G1 fears that a full eden would not fit the free regions */
	CAUSE_ALLOCATION,
	CAUSE_ERGONOMICS,
	CAUSE_HUMONGOUS,
	CAUSE_GCLOCKER,
	CAUSE_EXPLICIT,
	CAUSE_TOOL, /* a heap dump, a histogram, jcmd or an agent */
	CAUSE_METASPACE,
	CAUSE_METASPACE_LAST_DITCH,
	CAUSE_CODE_CACHE,
	CAUSE_PERIODIC, /* G1, when idle */
	CAUSE_STALL,	/* ZGC: a thread waits for memory */
	CAUSE_OTHER,
	CAUSE_COUNT
};

enum cause cause_of(const char *text);
/* The only collector that prints this cause, or COLLECTOR_UNKNOWN. */
enum collector collector_of_cause(struct span text);

/* Whether lack of heap, rather than a request or Metaspace, brought the collection about. */
static inline bool is_for_space(enum cause cause)
{
	return cause <= CAUSE_GCLOCKER;
}

/* Whether the application or a tool asked for the collection. */
static inline bool is_request(enum cause cause)
{
	return cause == CAUSE_EXPLICIT || cause == CAUSE_TOOL;
}

#endif
