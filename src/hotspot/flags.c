#include "hotspot/flags.h"

#include "base/memory.h"
#include "base/span.h"
#include "base/stats.h"

enum {
	SERIAL = 1 << COLLECTOR_SERIAL,
	PARALLEL = 1 << COLLECTOR_PARALLEL,
	CMS = 1 << COLLECTOR_CMS,
	G1 = 1 << COLLECTOR_G1,
	ZGC = 1 << COLLECTOR_ZGC,
	SHENANDOAH = 1 << COLLECTOR_SHENANDOAH,
	CLASSIC = SERIAL | PARALLEL | CMS | G1,
	ALL = (1 << COLLECTOR_COUNT) - 1,
};

/* Checked by starting JDK 7, 8, 11, 17, 21 and 25. Between those, the bounds are the JDK's notes.
 */
static const struct flag_info flags[] = {
	{ "InitialHeapSize", 0, STILL_THERE, ALL },
	{ "MaxHeapSize", 0, STILL_THERE, ALL },
	{ "InitialRAMPercentage", 8, STILL_THERE, ALL },
	{ "MinRAMPercentage", 8, STILL_THERE, ALL },
	{ "MaxRAMPercentage", 8, STILL_THERE, ALL },
	{ "UseContainerSupport", 8, STILL_THERE, ALL },
	{ "AlwaysPreTouch", 0, STILL_THERE, ALL },
	{ "SoftMaxHeapSize", 13, STILL_THERE, ZGC | SHENANDOAH },
	{ "NewSize", 0, STILL_THERE, CLASSIC },
	{ "MaxNewSize", 0, STILL_THERE, CLASSIC },
	{ "NewRatio", 0, STILL_THERE, CLASSIC },
	{ "SurvivorRatio", 0, STILL_THERE, CLASSIC },
	{ "InitialSurvivorRatio", 0, STILL_THERE, PARALLEL },
	{ "MinSurvivorRatio", 0, STILL_THERE, PARALLEL },
	{ "TargetSurvivorRatio", 0, STILL_THERE, SERIAL | CMS | G1 },
	{ "MaxTenuringThreshold", 0, STILL_THERE, CLASSIC | ZGC },
	{ "InitialTenuringThreshold", 0, STILL_THERE, PARALLEL },
	{ "PretenureSizeThreshold", 0, STILL_THERE, SERIAL | CMS },
	{ "UseAdaptiveSizePolicy", 0, STILL_THERE, PARALLEL },
	{ "GCTimeRatio", 0, STILL_THERE, PARALLEL | G1 },
	{ "MaxGCPauseMillis", 0, STILL_THERE, PARALLEL | G1 },
	{ "GCPauseIntervalMillis", 0, STILL_THERE, G1 },
	{ "UseParallelOldGC", 0, 14, PARALLEL },
	{ "UseParNewGC", 0, 9, SERIAL | CMS },
	{ "PromotedPadding", 0, STILL_THERE, SERIAL | PARALLEL | CMS },
	{ "HandlePromotionFailure", 0, 5, ALL },
	{ "ScavengeBeforeFullGC", 0, 22, ALL },

	{ "PermSize", 0, 7, ALL, "MetaspaceSize" },
	{ "MaxPermSize", 0, 7, ALL, "MaxMetaspaceSize" },
	{ "MetaspaceSize", 8, STILL_THERE, ALL },
	{ "MaxMetaspaceSize", 8, STILL_THERE, ALL },
	{ "MaxDirectMemorySize", 0, STILL_THERE, ALL },

	{ "ExplicitGCInvokesConcurrent", 0, STILL_THERE, CMS | G1 | SHENANDOAH },
	{ "ExplicitGCInvokesConcurrentAndUnloadsClasses", 0, 9, CMS,
	  "ExplicitGCInvokesConcurrent" },
	{ "GCLockerInvokesConcurrent", 0, 13, CMS | G1 },
	{ "ParallelGCThreads", 0, STILL_THERE, ALL & ~SERIAL },
	{ "ConcGCThreads", 0, STILL_THERE, CMS | G1 | ZGC | SHENANDOAH },
	{ "ParallelRefProcEnabled", 0, STILL_THERE, PARALLEL | CMS | G1 },

	{ "CMSInitiatingOccupancyFraction", 0, 13, CMS },
	{ "UseCMSInitiatingOccupancyOnly", 0, 13, CMS },
	{ "CMSScavengeBeforeRemark", 0, 13, CMS },
	{ "CMSClassUnloadingEnabled", 0, 13, CMS },
	{ "CMSParallelRemarkEnabled", 0, 13, CMS },
	{ "CMSParallelInitialMarkEnabled", 0, 13, CMS },
	{ "CMSMaxAbortablePrecleanTime", 0, 13, CMS },
	{ "UseCMSCompactAtFullCollection", 0, 8, CMS },
	{ "CMSFullGCsBeforeCompaction", 0, 8, CMS },
	{ "CMSIncrementalMode", 0, 8, CMS },

	{ "G1HeapRegionSize", 0, STILL_THERE, G1 },
	{ "G1ReservePercent", 0, STILL_THERE, G1 },
	{ "G1UseAdaptiveIHOP", 9, STILL_THERE, G1 },
	{ "G1NewSizePercent", 0, STILL_THERE, G1 },
	{ "G1MaxNewSizePercent", 0, STILL_THERE, G1 },
	{ "G1MixedGCCountTarget", 0, STILL_THERE, G1 },
	{ "G1HeapWastePercent", 0, STILL_THERE, G1 },
	{ "G1MixedGCLiveThresholdPercent", 0, STILL_THERE, G1 },
	{ "InitiatingHeapOccupancyPercent", 0, STILL_THERE, G1 },

	{ "ZGenerational", 21, 23, ZGC },
	{ "ZAllocationSpikeTolerance", 11, STILL_THERE, ZGC },
	{ "ShenandoahGCMode", 8, STILL_THERE, SHENANDOAH },
};

/* What holds when a flag is not given. The first row that fits the run counts. */
static const struct {
	const char *name;
	double value;
	unsigned collectors;
	int64_t first_jdk;
} defaults[] = {
	{ "MaxRAMPercentage", 25, ALL, 0 },
	{ "NewRatio", 2, ALL, 0 },
	/* Parallel divides by InitialSurvivorRatio, which is 8 and counts both survivor spaces. */
	{ "SurvivorRatio", 6, PARALLEL, 0 },
	{ "SurvivorRatio", 8, ALL, 0 },
	{ "TargetSurvivorRatio", 50, ALL, 0 },
	/* Only while SurvivorRatio is left alone. */
	{ "MaxTenuringThreshold", 6, CMS, 0 },
	{ "MaxTenuringThreshold", 15, ALL, 0 },
	{ "InitialTenuringThreshold", 7, ALL, 0 },
	{ "PretenureSizeThreshold", 0, ALL, 0 },
	{ "UseAdaptiveSizePolicy", 1, PARALLEL, 0 },
	{ "PromotedPadding", 3, ALL, 0 },
	{ "MaxGCPauseMillis", 200, G1, 0 },
	{ "GCTimeRatio", 12, G1, 9 },
	{ "GCTimeRatio", 9, G1, 0 },
	{ "GCTimeRatio", 99, ALL, 0 },
	{ "PermSize", 21 * MB, ALL, 0 },
	{ "MaxPermSize", 82 * MB, ALL, 0 },
	{ "MetaspaceSize", 21 * MB, ALL, 0 },
	{ "MaxMetaspaceSize", INFINITY, ALL, 0 },
	{ "DisableExplicitGC", 0, ALL, 0 },
	{ "ExplicitGCInvokesConcurrent", 1, SHENANDOAH, 0 },
	{ "ExplicitGCInvokesConcurrent", 0, ALL, 0 },
	{ "ParallelRefProcEnabled", 1, G1, 11 },
	{ "ParallelRefProcEnabled", 1, PARALLEL, 17 },
	{ "ParallelRefProcEnabled", 0, ALL, 0 },
	{ "SoftRefLRUPolicyMSPerMB", 1000, ALL, 0 },
	{ "UseCompressedOops", 0, ZGC, 0 },
	{ "UseCompressedOops", 1, ALL, 0 },
	{ "ObjectAlignmentInBytes", 8, ALL, 0 },
	/* The flag reads -1, and CMS derives this from MinHeapFreeRatio and CMSTriggerRatio. */
	{ "CMSInitiatingOccupancyFraction", 92, CMS, 0 },
	{ "UseCMSInitiatingOccupancyOnly", 0, ALL, 0 },
	{ "CMSScavengeBeforeRemark", 0, ALL, 0 },
	{ "CMSParallelRemarkEnabled", 1, ALL, 0 },
	{ "CMSIncrementalMode", 0, ALL, 0 },
	{ "G1ReservePercent", 10, ALL, 0 },
	{ "G1UseAdaptiveIHOP", 1, ALL, 9 },
	{ "G1NewSizePercent", 5, ALL, 0 },
	{ "G1MaxNewSizePercent", 60, ALL, 0 },
	{ "G1MixedGCCountTarget", 8, ALL, 0 },
	{ "G1HeapWastePercent", 5, ALL, 0 },
	{ "G1MixedGCLiveThresholdPercent", 85, ALL, 0 },
	{ "InitiatingHeapOccupancyPercent", 45, ALL, 0 },
	{ "ZGenerational", 1, ALL, 23 },
	{ "ZGenerational", 0, ALL, 0 },
};

const struct flag_info *flag_info_of(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(flags); i++)
		if (strcmp(flags[i].name, name) == 0)
			return &flags[i];
	return NULL;
}

bool flag_is_usable(const struct run *run, const char *name)
{
	const struct flag_info *info = flag_info_of(name);

	return info && info->first_jdk <= oldest_jdk(run) && newest_jdk(run) <= info->last_jdk &&
	       flag_serves(info, run->collector);
}

double flag_default(const struct run *run, const char *name)
{
	for (size_t i = 0; i < COUNT_OF(defaults); i++)
		if (strcmp(defaults[i].name, name) == 0 &&
		    defaults[i].collectors & 1U << run->collector &&
		    defaults[i].first_jdk <= oldest_jdk(run))
			return defaults[i].value;
	return NAN;
}

double flag_in_effect(const struct run *run, const char *name)
{
	return or_else(to_double(jvm_flag_number(&run->flags, name)), flag_default(run, name));
}

static bool holds_any(const char *name, const char *const *parts)
{
	while (*parts && !strstr(name, *parts))
		parts++;
	return *parts;
}

bool flag_is_about_gc(const char *name)
{
	static const char *const others[] = { "Print",	"Log",	    "Trace", "Dump",
					      "Verify", "CodeHeap", NULL };
	static const char *const ours[] = {
		"GC",
		"G1",
		"CMS",
		"Shenandoah",
		"Epsilon",
		"Heap",
		"RAM",
		"LAB",
		"Tenur",
		"Survivor",
		"Young",
		"Promot",
		"AdaptiveSize",
		"OldSize",
		"Metaspace",
		"SoftRef",
		"NUMA",
		"Scavenge",
		"MarkS",
		"CardMark",
		"PreTouch",
		"LargePage",
		"HugePages",
		"StringDedup",
		"Compressed",
		"CompactObjectHeaders",
		"ObjectAlignment",
		"ClassUnloading",
		"RefProc",
		"RefDiscovery",
		NULL,
	};

	if (flag_info_of(name))
		return true;
	if (holds_any(name, others))
		return false;
	return holds_any(name, ours) || (name[0] == 'Z' && name[1] >= 'A' && name[1] <= 'Z');
}
