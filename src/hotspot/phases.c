#include "hotspot/phases.h"

#include "base/memory.h"
#include "base/span.h"

enum {
	IN_REFERENCES = 1 << GROUP_REFERENCES,
	IN_RESCAN = 1 << GROUP_RESCAN,
	IN_EVACUATION = 1 << GROUP_EVACUATION,
	AFTER_EVACUATION = 1 << GROUP_AFTER_EVACUATION,
	IN_MARKING = 1 << GROUP_MARKING,
};

#define SERIAL .is_serial = true

/* The first prefix that matches wins. */
/* clang-format off */
const struct phase_info phase_table[] = {
	/* G1's young and mixed pauses. */
	{ "Root Region Scan Waiting", WORK_ROOT_REGIONS, SERIAL },
	{ "Merge Heap Roots", WORK_REMEMBERED_SETS },
	{ "Merge Optional Heap Roots", WORK_REMEMBERED_SETS },
	{ "Parallel Time", WORK_COPY, 0, GROUP_EVACUATION },
	{ "Evacuate Collection Set", WORK_COPY, 0, GROUP_EVACUATION },
	{ "Evacuate Optional Collection Set", WORK_COPY, 0, GROUP_EVACUATION },
	{ "Ext Root Scanning" SLOWEST_WORKER, WORK_ROOTS, SERIAL, .is_slowest_worker = true },
	{ "Code Root Scan" SLOWEST_WORKER, WORK_CODE_ROOTS, SERIAL, .is_slowest_worker = true },
	{ "Code Root Scanning" SLOWEST_WORKER, WORK_CODE_ROOTS, SERIAL, .is_slowest_worker = true },
	{ "Ext Root Scanning", WORK_ROOTS, IN_EVACUATION },
	{ "Code Root Scan", WORK_CODE_ROOTS, IN_EVACUATION },
	{ "Update RS", WORK_REMEMBERED_SETS, IN_EVACUATION },
	{ "Scan RS", WORK_REMEMBERED_SETS, IN_EVACUATION },
	{ "Scan Heap Roots", WORK_REMEMBERED_SETS, IN_EVACUATION },
	{ "Object Copy", WORK_COPY, IN_EVACUATION },
	{ "Termination", WORK_TERMINATION, IN_EVACUATION, SERIAL },
	{ "Code Root ", WORK_CODE_ROOTS, SERIAL },
	{ "String Dedup Fixup", WORK_WEAK_TABLES },
	{ "Clear CT", WORK_REGIONS },
	{ "Expand Heap After Collection", WORK_HEAP_GROWTH, AFTER_EVACUATION, SERIAL },
	/* The legacy log's "Other" holds what the unified one calls "Post Evacuate". */
	{ "Other", WORK_UNKNOWN, 0, GROUP_AFTER_EVACUATION, SERIAL, .is_rest = true },
	{ "Post Evacuate Collection Set", WORK_AFTER_COPY, 0, GROUP_AFTER_EVACUATION, SERIAL },
	{ "Evacuation Failure", WORK_FAILURE, AFTER_EVACUATION, SERIAL },
	{ "Free CSet", WORK_REGIONS, AFTER_EVACUATION, SERIAL },
	{ "Ref Proc", WORK_REFERENCES, AFTER_EVACUATION, GROUP_REFERENCES, SERIAL },
	{ "Ref Enq", WORK_REFERENCES, AFTER_EVACUATION, SERIAL },

	/* Any pause. */
	{ "Reference Processing", WORK_REFERENCES, AFTER_EVACUATION | IN_MARKING, SERIAL },
	{ "Weak Processing", WORK_WEAK_TABLES, AFTER_EVACUATION | IN_MARKING, SERIAL },
	{ "Class Unloading", WORK_UNLOADING, IN_MARKING, SERIAL },
	{ "SoftReference", WORK_REFERENCES, IN_REFERENCES, SERIAL },
	{ "WeakReference", WORK_REFERENCES, IN_REFERENCES, SERIAL },
	{ "FinalReference", WORK_REFERENCES, IN_REFERENCES, SERIAL },
	{ "PhantomReference", WORK_REFERENCES, IN_REFERENCES, SERIAL },
	{ "JNI Weak Reference", WORK_REFERENCES, IN_REFERENCES, SERIAL },

	/* The remarks of CMS and G1. */
	{ "Rescan", WORK_RESCAN, 0, GROUP_RESCAN },
	{ "grey object rescan", WORK_RESCAN, IN_RESCAN },
	{ "root rescan", WORK_RESCAN, IN_RESCAN },
	{ "weak refs processing", WORK_REFERENCES, 0, GROUP_REFERENCES },
	{ "GC ref-proc", WORK_REFERENCES, 0, GROUP_REFERENCES },
	{ "class unloading", WORK_UNLOADING },
	{ "Unloading", WORK_UNLOADING },
	{ "scrub s", WORK_WEAK_TABLES },
	{ "Scrub S", WORK_WEAK_TABLES, IN_MARKING },
	{ "Finalize Marking", WORK_FINISH_MARKING },

	/* Full GCs. */
	{ "Phase 1: Mark", WORK_COMPACTION, 0, GROUP_MARKING },
	{ "Marking Phase", WORK_COMPACTION, 0, GROUP_MARKING },
	{ "Phase 1: Reference Processing", WORK_REFERENCES, IN_MARKING },
	{ "Phase 1: Weak Processing", WORK_WEAK_TABLES, IN_MARKING },
	{ "Phase 1: Class Unloading", WORK_UNLOADING, IN_MARKING },
	{ "Phase ", WORK_COMPACTION },
	{ "Summary Phase", WORK_COMPACTION },
	{ "Forward", WORK_COMPACTION },
	{ "Adjust ", WORK_COMPACTION },
	{ "Compaction Phase", WORK_COMPACTION },
	{ "Post Compact", WORK_COMPACTION },
	{ "Heap Dump", WORK_DUMP },
	{ "Class Histogram", WORK_DUMP },

	{ "", WORK_UNKNOWN },
};
/* clang-format on */

unsigned phase_row(const char *name)
{
	unsigned row = 0;

	while (strncmp(name, phase_table[row].prefix, strlen(phase_table[row].prefix)) != 0)
		row++;
	return row;
}

bool step_is_within(const char *step, const char *outer)
{
	if (strcmp(outer, "Young Generation") == 0 || strcmp(outer, "Old Generation") == 0)
		return span_starts(span_of(step), "Concurrent ");
	return strcmp(outer, "Concurrent Mark") == 0 &&
	       (strcmp(step, "Concurrent Mark From Roots") == 0 ||
		strcmp(step, "Concurrent Preclean") == 0);
}

bool is_gc_operation(const char *operation)
{
	static const char *const prefixes[] = { "G1",	      "CMS_",	  "CGC_",      "ParallelGC",
						"Shenandoah", "ZMark",	  "ZRelocate", "ZVerify",
						"XMark",      "XRelocate" };

	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (span_starts(span_of(operation), prefixes[i]))
			return true;
	return strstr(operation, "Collect") != NULL;
}
