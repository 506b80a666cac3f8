#include "hotspot/flags.h"

#include "base/memory.h"
#include "base/span.h"
#include "base/stats.h"

/* For a log that names no version. JDK 27 still starts with every flag that works on this one. */
#define UNNAMED_JDK_AT_MOST 26

enum {
	CLASSIC = IN_CONTIGUOUS | IN_G1,
	IN_GENERATIONAL_SHENANDOAH = 1 << COLLECTOR_COUNT,
	WITH_YOUNG_SIZE = CLASSIC | IN_GENERATIONAL_SHENANDOAH,
};

/* Checked by starting JDK 7, 8, 11, 17, 21 and 25. Between those, the bounds are the JDK's notes.
 */
static const struct flag_info flags[] = {
	{ "InitialHeapSize", 0, STILL_THERE, IN_ANY },
	{ "MaxHeapSize", 0, STILL_THERE, IN_ANY },
	{ "InitialRAMPercentage", 8, STILL_THERE, IN_ANY },
	{ "MinRAMPercentage", 8, STILL_THERE, IN_ANY },
	{ "MaxRAMPercentage", 8, STILL_THERE, IN_ANY },
	{ "MaxRAM", 0, 26, IN_ANY },
	{ "AggressiveHeap", 0, 26, IN_ANY },
	{ "UseContainerSupport", 8, STILL_THERE, IN_ANY },
	{ "AlwaysPreTouch", 0, STILL_THERE, IN_ANY },
	{ "SoftMaxHeapSize", 13, STILL_THERE, IN_ZGC | IN_SHENANDOAH },
	{ "NewSize", 0, STILL_THERE, WITH_YOUNG_SIZE },
	{ "MaxNewSize", 0, STILL_THERE, WITH_YOUNG_SIZE },
	{ "NewRatio", 0, STILL_THERE, WITH_YOUNG_SIZE },
	{ "OldSize", 0, 23, IN_ANY },
	{ "SurvivorRatio", 0, STILL_THERE, CLASSIC },
	{ "InitialSurvivorRatio", 0, STILL_THERE, IN_PARALLEL },
	{ "MinSurvivorRatio", 0, STILL_THERE, IN_PARALLEL },
	{ "TargetSurvivorRatio", 0, STILL_THERE, IN_SERIAL | IN_CMS | IN_G1 },
	{ "MaxTenuringThreshold", 0, STILL_THERE, CLASSIC | IN_ZGC },
	{ "InitialTenuringThreshold", 0, STILL_THERE, IN_PARALLEL },
	{ "PretenureSizeThreshold", 0, 25, IN_SERIAL | IN_CMS },
	{ "UseAdaptiveSizePolicy", 0, STILL_THERE, IN_PARALLEL },
	{ "GCTimeRatio", 0, STILL_THERE, IN_PARALLEL | IN_G1 },
	{ "MaxGCPauseMillis", 0, STILL_THERE, IN_PARALLEL | IN_G1 },
	{ "GCPauseIntervalMillis", 0, STILL_THERE, IN_G1 },
	{ "UseParallelOldGC", 0, 14, IN_PARALLEL },
	{ "UseParNewGC", 0, 9, IN_SERIAL | IN_CMS },
	{ "PromotedPadding", 0, STILL_THERE, IN_SERIAL | IN_PARALLEL | IN_CMS },
	{ "HandlePromotionFailure", 0, 5, IN_ANY },
	{ "ScavengeBeforeFullGC", 0, 22, IN_ANY },

	{ "PermSize", 0, 7, IN_ANY, "MetaspaceSize" },
	{ "MaxPermSize", 0, 7, IN_ANY, "MaxMetaspaceSize" },
	{ "MetaspaceSize", 8, STILL_THERE, IN_ANY },
	{ "MaxMetaspaceSize", 8, STILL_THERE, IN_ANY },
	{ "MaxDirectMemorySize", 0, STILL_THERE, IN_ANY },

	{ "ExplicitGCInvokesConcurrent", 0, STILL_THERE, IN_CMS | IN_G1 | IN_SHENANDOAH },
	{ "ExplicitGCInvokesConcurrentAndUnloadsClasses", 0, 9, IN_CMS,
	  "ExplicitGCInvokesConcurrent" },
	{ "GCLockerInvokesConcurrent", 0, 13, IN_CMS | IN_G1 },
	{ "ParallelGCThreads", 0, STILL_THERE, IN_ANY & ~IN_SERIAL },
	{ "ConcGCThreads", 0, STILL_THERE, IN_CMS | IN_G1 | IN_ZGC | IN_SHENANDOAH },
	{ "ParallelRefProcEnabled", 0, 26, IN_PARALLEL | IN_CMS | IN_G1 },

	{ "CMSInitiatingOccupancyFraction", 0, 13, IN_CMS },
	{ "UseCMSInitiatingOccupancyOnly", 0, 13, IN_CMS },
	{ "CMSScavengeBeforeRemark", 0, 13, IN_CMS },
	{ "CMSClassUnloadingEnabled", 0, 13, IN_CMS },
	{ "CMSParallelRemarkEnabled", 0, 13, IN_CMS },
	{ "CMSParallelInitialMarkEnabled", 0, 13, IN_CMS },
	{ "CMSMaxAbortablePrecleanTime", 0, 13, IN_CMS },
	{ "UseCMSCompactAtFullCollection", 0, 8, IN_CMS },
	{ "CMSFullGCsBeforeCompaction", 0, 8, IN_CMS },
	{ "CMSIncrementalMode", 0, 8, IN_CMS },

	{ "G1HeapRegionSize", 0, STILL_THERE, IN_G1 },
	{ "G1ReservePercent", 0, STILL_THERE, IN_G1 },
	{ "G1UseAdaptiveIHOP", 9, STILL_THERE, IN_G1 },
	{ "G1NewSizePercent", 0, STILL_THERE, IN_G1 },
	{ "G1MaxNewSizePercent", 0, STILL_THERE, IN_G1 },
	{ "G1MixedGCCountTarget", 0, STILL_THERE, IN_G1 },
	{ "G1HeapWastePercent", 0, STILL_THERE, IN_G1 },
	{ "G1MixedGCLiveThresholdPercent", 0, STILL_THERE, IN_G1 },
	{ "InitiatingHeapOccupancyPercent", 0, 27, IN_G1, "G1IHOP" },
	{ "G1IHOP", 27, STILL_THERE, IN_G1 },

	{ "ZGenerational", 21, 23, IN_ZGC },
	{ "ZAllocationSpikeTolerance", 11, STILL_THERE, IN_ZGC },
	{ "ShenandoahGCMode", 8, STILL_THERE, IN_SHENANDOAH },
};

/* What holds when a flag is not given. The first row that fits the run counts. */
static const struct {
	const char *name;
	double value;
	unsigned collectors;
	int64_t first_jdk;
} defaults[] = {
	{ "MaxRAMPercentage", 25, IN_ANY, 0 },
	{ "NewRatio", 2, IN_ANY, 0 },
	/* Parallel divides by InitialSurvivorRatio, which is 8 and counts both survivor spaces. */
	{ "SurvivorRatio", 6, IN_PARALLEL, 0 },
	{ "SurvivorRatio", 8, IN_ANY, 0 },
	{ "TargetSurvivorRatio", 50, IN_ANY, 0 },
	/* Only while SurvivorRatio is left alone. */
	{ "MaxTenuringThreshold", 6, IN_CMS, 0 },
	{ "MaxTenuringThreshold", 15, IN_ANY, 0 },
	{ "InitialTenuringThreshold", 7, IN_ANY, 0 },
	{ "PretenureSizeThreshold", 0, IN_ANY, 0 },
	{ "UseAdaptiveSizePolicy", 1, IN_PARALLEL, 0 },
	{ "PromotedPadding", 3, IN_ANY, 0 },
	{ "MaxGCPauseMillis", 200, IN_G1, 0 },
	{ "GCTimeRatio", 12, IN_G1, 9 },
	{ "GCTimeRatio", 9, IN_G1, 0 },
	{ "GCTimeRatio", 99, IN_ANY, 0 },
	{ "PermSize", 21 * MB, IN_ANY, 0 },
	{ "MaxPermSize", 82 * MB, IN_ANY, 0 },
	{ "MetaspaceSize", 21 * MB, IN_ANY, 0 },
	{ "MaxMetaspaceSize", INFINITY, IN_ANY, 0 },
	{ "DisableExplicitGC", 0, IN_ANY, 0 },
	{ "ExplicitGCInvokesConcurrent", 1, IN_SHENANDOAH, 0 },
	{ "ExplicitGCInvokesConcurrent", 0, IN_ANY, 0 },
	{ "ParallelRefProcEnabled", 1, IN_G1, 11 },
	{ "ParallelRefProcEnabled", 1, IN_PARALLEL, 17 },
	{ "ParallelRefProcEnabled", 0, IN_ANY, 0 },
	{ "SoftRefLRUPolicyMSPerMB", 1000, IN_ANY, 0 },
	{ "UseCompressedOops", 0, IN_ZGC, 0 },
	{ "UseCompressedOops", 1, IN_ANY, 0 },
	{ "ObjectAlignmentInBytes", 8, IN_ANY, 0 },
	/* The flag reads -1, and CMS derives this from MinHeapFreeRatio and CMSTriggerRatio. */
	{ "CMSInitiatingOccupancyFraction", 92, IN_CMS, 0 },
	{ "UseCMSInitiatingOccupancyOnly", 0, IN_ANY, 0 },
	{ "CMSScavengeBeforeRemark", 0, IN_ANY, 0 },
	{ "CMSParallelRemarkEnabled", 1, IN_ANY, 0 },
	{ "CMSIncrementalMode", 0, IN_ANY, 0 },
	{ "G1ReservePercent", 10, IN_ANY, 0 },
	{ "G1UseAdaptiveIHOP", 1, IN_ANY, 9 },
	{ "G1NewSizePercent", 5, IN_ANY, 0 },
	{ "G1MaxNewSizePercent", 60, IN_ANY, 0 },
	{ "G1MixedGCCountTarget", 8, IN_ANY, 0 },
	{ "G1HeapWastePercent", 5, IN_ANY, 0 },
	{ "G1MixedGCLiveThresholdPercent", 85, IN_ANY, 0 },
	{ "InitiatingHeapOccupancyPercent", 45, IN_ANY, 0 },
	{ "ZGenerational", 1, IN_ANY, 23 },
	{ "ZGenerational", 0, IN_ANY, 0 },
};

const struct flag_info *flag_info_of(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(flags); i++)
		if (strcmp(flags[i].name, name) == 0)
			return &flags[i];
	return NULL;
}

bool flag_serves(const struct flag_info *info, const struct run *run)
{
	return info->collectors & 1U << run->collector ||
	       (info->collectors & IN_GENERATIONAL_SHENANDOAH &&
		run->collector == COLLECTOR_SHENANDOAH && run->facts[FACT_GENERATIONAL] == 1);
}

bool flag_is_usable(const struct run *run, const char *name)
{
	const struct flag_info *info = flag_info_of(name);
	int64_t newest = newest_jdk(run) == STILL_THERE
				 ? max_known(oldest_jdk(run), UNNAMED_JDK_AT_MOST)
				 : newest_jdk(run);

	return info && info->first_jdk <= oldest_jdk(run) && newest <= info->last_jdk &&
	       flag_serves(info, run);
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
	const struct flag_info *info = flag_info_of(name);
	int64_t given = jvm_flag_number(&run->flags, name);

	if (!known(given) && info && info->successor && flag_is_usable(run, info->successor))
		given = jvm_flag_number(&run->flags, info->successor);
	return or_else(to_double(given), flag_default(run, name));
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
