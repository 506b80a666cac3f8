#include "hotspot/causes.h"

#include "base/memory.h"

#include <string.h>

/* The first prefix that matches wins. */
static const struct {
	const char *prefix;
	enum cause cause;
} causes[] = {
	{ "Allocation Failure", CAUSE_ALLOCATION },
	{ "G1 Evacuation Pause", CAUSE_ALLOCATION },
	{ "G1 Compaction Pause", CAUSE_ALLOCATION },
	{ "G1 Preventive Collection", CAUSE_PREVENTIVE },
	{ "Upgrade To Full GC", CAUSE_ALLOCATION },
	{ "Tenured Generation Full", CAUSE_ALLOCATION },
	{ "CMS Generation Full", CAUSE_ALLOCATION },
	{ "Old Generation", CAUSE_ALLOCATION },
	{ "Ergonomics", CAUSE_ERGONOMICS },
	{ "G1 Humongous Allocation", CAUSE_HUMONGOUS },
	{ "GCLocker", CAUSE_GCLOCKER },
	{ "System", CAUSE_EXPLICIT },
	{ "Explicit GC", CAUSE_EXPLICIT },
	{ "Heap Inspection", CAUSE_TOOL },
	{ "Heap Dump", CAUSE_TOOL },
	{ "Diagnostic Command", CAUSE_TOOL },
	{ "JvmtiEnv", CAUSE_TOOL },
	{ "Metadata GC Clear Soft", CAUSE_METASPACE_LAST_DITCH },
	{ "Last ditch", CAUSE_METASPACE_LAST_DITCH },
	{ "Metadata GC", CAUSE_METASPACE },
	{ "Permanent Generation Full", CAUSE_METASPACE },
	{ "CodeCache", CAUSE_CODE_CACHE },
	{ "G1 Periodic Collection", CAUSE_PERIODIC },
	{ "Allocation Stall", CAUSE_STALL },
};

enum cause cause_of(const char *text)
{
	if (!text)
		return CAUSE_UNSTATED;
	for (size_t i = 0; i < COUNT_OF(causes); i++)
		if (*text == *causes[i].prefix &&
		    strncmp(text, causes[i].prefix, strlen(causes[i].prefix)) == 0)
			return causes[i].cause;
	return CAUSE_OTHER;
}

enum collector collector_of_cause(struct span text)
{
	if (span_starts(text, "G1 "))
		return COLLECTOR_G1;
	if (span_starts(text, "CMS "))
		return COLLECTOR_CMS;
	return span_is(text, "Ergonomics") ? COLLECTOR_PARALLEL : COLLECTOR_UNKNOWN;
}
