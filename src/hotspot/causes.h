/* HotSpot's GC causes, grouped by what they mean. */
#ifndef GCSIFT_HOTSPOT_CAUSES_H
#define GCSIFT_HOTSPOT_CAUSES_H

enum cause {
	CAUSE_UNSTATED, /* JDK 7 and older print none by default */
	CAUSE_ALLOCATION,
	CAUSE_ERGONOMICS,
	CAUSE_HUMONGOUS,
	CAUSE_GCLOCKER,
	CAUSE_EXPLICIT,
	CAUSE_TOOL, /* a heap dump, a histogram, jcmd or an agent */
	CAUSE_METASPACE,
	CAUSE_METASPACE_LAST_DITCH,
	CAUSE_CODE_CACHE,
	CAUSE_OTHER,
	CAUSE_COUNT
};

enum cause cause_of(const char *text);

#endif
