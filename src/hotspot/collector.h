/*
 * What each collector does, and in which JDKs. Code elsewhere asks for a trait, and not for a
 * collector or a version. The rows are in the header, so that a question compiles to a bit test.
 */
#ifndef GCSIFT_HOTSPOT_COLLECTOR_H
#define GCSIFT_HOTSPOT_COLLECTOR_H

#include "model/run.h"

#include <stdlib.h>
#include <string.h>

#define STILL_THERE INT64_MAX
#define EVERY_JDK 0, STILL_THERE

enum {
	IN_SERIAL = 1 << COLLECTOR_SERIAL,
	IN_PARALLEL = 1 << COLLECTOR_PARALLEL,
	IN_CMS = 1 << COLLECTOR_CMS,
	IN_G1 = 1 << COLLECTOR_G1,
	IN_ZGC = 1 << COLLECTOR_ZGC,
	IN_SHENANDOAH = 1 << COLLECTOR_SHENANDOAH,
	IN_EPSILON = 1 << COLLECTOR_EPSILON,
	IN_CONTIGUOUS = IN_SERIAL | IN_PARALLEL | IN_CMS,
	IN_ANY = (1 << COLLECTOR_COUNT) - 1, /* even where the collector is unknown */
};

struct trait {
	unsigned collectors;
	int64_t first_jdk, last_jdk;
};

#define TRAIT(name, ...) static const struct trait TRAIT_##name = { __VA_ARGS__ }

/* The heap. */
TRAIT(COLLECTS, IN_ANY & ~IN_EPSILON, EVERY_JDK);
TRAIT(NEVER_COLLECTS, IN_EPSILON, EVERY_JDK);
TRAIT(CONTIGUOUS_GENERATIONS, IN_CONTIGUOUS, EVERY_JDK);
TRAIT(SURVIVOR_SPACES, IN_CONTIGUOUS | IN_G1, EVERY_JDK);
TRAIT(AGE_TABLE, IN_SERIAL | IN_CMS | IN_G1, EVERY_JDK);
/* Sizes the spaces and the tenuring threshold for speed, and not by the ages. */
TRAIT(ADAPTIVE_SIZE_POLICY, IN_PARALLEL, EVERY_JDK);
TRAIT(EQUAL_REGIONS, IN_G1 | IN_SHENANDOAH, EVERY_JDK);
/* Eden and the survivors are sets of regions, sized at each pause to meet a pause goal. */
TRAIT(YOUNG_REGIONS, IN_G1, EVERY_JDK);
/* Eden may take half of G1ReservePercent, and stays large in mixed pauses. */
TRAIT(EDEN_MAY_USE_RESERVE, IN_G1, 20, STILL_THERE);
/* The first measured cost of copying replaces the built-in one, and is not averaged with it. */
TRAIT(DROPS_COST_SEEDS, IN_G1, 24, STILL_THERE);
TRAIT(HUMONGOUS_REGIONS, IN_G1, EVERY_JDK);
/* A pause that frees more humongous bytes than it copies does not measure the cost of copying. */
TRAIT(HUMONGOUS_HIDES_COPYING, IN_G1, 9, 13);
/* Marking is called off where its first pause frees enough humongous objects. */
TRAIT(UNDOES_MARKING, IN_G1, 16, STILL_THERE);
/* Lowers the tenuring threshold and caps the young generation, and lists both as if given. */
TRAIT(OWN_YOUNG_DEFAULTS, IN_CMS, EVERY_JDK);
/* The default region size follows the mean of -Xms and -Xmx. Later it follows -Xmx. */
TRAIT(REGIONS_FOLLOW_MEAN_HEAP, IN_G1, 0, 14);
TRAIT(COMPRESSED_OOPS, IN_ANY & ~IN_ZGC, EVERY_JDK);
TRAIT(SINGLE_THREADED, IN_SERIAL, EVERY_JDK);
/* A pause may use fewer than ParallelGCThreads, but one at least for each HEAP_PER_WORKER_BYTES. */
TRAIT(DYNAMIC_WORKERS, IN_ANY, 11, STILL_THERE);

/* Concurrent work, and what happens when it falls behind. */
TRAIT(CONCURRENT_CYCLES, IN_CMS | IN_G1 | IN_ZGC | IN_SHENANDOAH, EVERY_JDK);
/* Frees old objects between pauses, into free lists that only a Full GC compacts. */
TRAIT(CONCURRENT_SWEEP, IN_CMS, EVERY_JDK);
TRAIT(CONCURRENT_EVACUATION, IN_ZGC | IN_SHENANDOAH, EVERY_JDK);
/* A young pause starts each cycle, and bears its cause. Remark and cleanup free regions. */
TRAIT(MARKING_STARTS_IN_YOUNG, IN_G1, EVERY_JDK);
TRAIT(ADAPTIVE_IHOP, IN_G1, 9, STILL_THERE);
TRAIT(FULL_GC, IN_CONTIGUOUS | IN_G1 | IN_SHENANDOAH, EVERY_JDK);
TRAIT(FULL_GC_IS_LAST_RESORT, IN_CMS | IN_G1, EVERY_JDK);
TRAIT(CONCURRENT_MODE_FAILURE, IN_CMS, EVERY_JDK);
TRAIT(EVACUATION_FAILURE, IN_G1, EVERY_JDK);
TRAIT(ALLOCATION_STALLS, IN_ZGC, EVERY_JDK);
TRAIT(DEGENERATED_GC, IN_SHENANDOAH, EVERY_JDK);
TRAIT(PACING, IN_SHENANDOAH, EVERY_JDK);
/* Needs -XX:+UnlockExperimentalVMOptions: the collector itself, or its generational mode. */
TRAIT(EXPERIMENTAL, IN_ZGC | IN_SHENANDOAH, 0, 14);
TRAIT(EXPERIMENTAL_GENERATIONS, IN_SHENANDOAH, 0, 24);
/* Generations that a flag turns on, with no experimental options. */
TRAIT(OPTIONAL_Z_GENERATIONS, IN_ZGC, 21, 22);
TRAIT(OPTIONAL_SHENANDOAH_GENERATIONS, IN_SHENANDOAH, 25, STILL_THERE);

/* The allocation guarantee: a test of the free old space before each young collection. */
TRAIT(ALLOCATION_GUARANTEE, IN_CONTIGUOUS, EVERY_JDK);
/* See counts_committed_only() for the updates of JDK 21. */
TRAIT(COUNTS_COMMITTED_ONLY, IN_PARALLEL, 0, 22);
/* A second test after the young collection, which runs a Full GC at once if it fails. */
TRAIT(TESTS_AFTER_YOUNG, IN_PARALLEL, EVERY_JDK);
/* For later JDKs, only a log that shows such a Full GC proves that test. */
TRAIT(ALWAYS_TESTS_AFTER_YOUNG, IN_PARALLEL, 0, 16);
/* The others add every attempt to the padded average, even a skipped or failed one. */
TRAIT(SAMPLES_COMPLETED_ONLY, IN_PARALLEL, EVERY_JDK);
/* The growth of the old generation in a Full GC counts as promotion. */
TRAIT(SAMPLES_FULL_GC, IN_SERIAL, 24, STILL_THERE);
/* Before, an old generation that had to grow in a young collection got a Full GC after it. */
TRAIT(GROWS_WITHOUT_FULL_GC, IN_SERIAL, 23, STILL_THERE);

/* The log. */
TRAIT(UNIFIED_LOGGING, IN_ANY, 9, STILL_THERE);
TRAIT(ASYNC_LOGGING, IN_ANY, 17, STILL_THERE);
/* A skipped young collection shows as one that does nothing. */
TRAIT(LOGS_SKIPPED_YOUNG, IN_SERIAL | IN_CMS, 0, 22);
TRAIT(NO_LONGER_LOGS_SKIPPED_YOUNG, IN_SERIAL, 23, STILL_THERE);
TRAIT(NEVER_LOGS_SKIPPED_YOUNG, IN_PARALLEL, EVERY_JDK);
/* A young collection that leads to a Full GC is printed inside it. */
TRAIT(NESTS_YOUNG_IN_FULL, IN_SERIAL | IN_CMS, 0, 13);
/* Seen on JDK 17 and 21: such a young collection is printed without its generations. */
TRAIT(HIDES_SIZES_BEFORE_FULL, IN_SERIAL, EVERY_JDK);
/* A Full GC prints Metaspace before it frees the unloaded classes. Seen on JDK 8 and 11. */
TRAIT(LOGS_METASPACE_TOO_EARLY, IN_SERIAL | IN_CMS, 8, 16);
/* Without details, the legacy log still marks a promotion failure. */
TRAIT(ALWAYS_LOGS_FAILURE, IN_PARALLEL, EVERY_JDK);
/* The others print the tenuring threshold of the next collection. */
TRAIT(LOGS_CURRENT_THRESHOLD, IN_G1, EVERY_JDK);
/* Each cycle says how many bytes it reclaimed; or each of its steps, the heap before and after. */
TRAIT(LOGS_RECLAIMED_BYTES, IN_ZGC, EVERY_JDK);
TRAIT(LOGS_HEAP_AT_STEPS, IN_SHENANDOAH, EVERY_JDK);
/* With details: what young collections promote, and the phases of every pause. */
TRAIT(LOGS_PROMOTION, IN_CONTIGUOUS | IN_G1 | IN_ZGC, EVERY_JDK);
TRAIT(LOGS_PAUSE_PHASES, IN_G1, EVERY_JDK);
/* Some concurrent steps are timed, and so are the steps inside them. */
TRAIT(LOGS_NESTED_STEPS, IN_G1 | IN_ZGC, EVERY_JDK);

/* The runtime. */
TRAIT(BIASED_LOCKING, IN_ANY, 0, 14);

/* A survivor space is full at this: copying leaves the ends of its buffers unused. */
#define SURVIVOR_FULL_SHARE 0.95
/* HeapSizePerGCThread, rounded up. */
#define HEAP_PER_WORKER_BYTES (42 * MB)
/* The largest that G1 chooses by itself, and that every JDK accepts. */
#define G1_LARGEST_REGION_BYTES (32 * MB)

/* The oldest and newest JDK that may have written the run's log. */
static inline int64_t oldest_jdk(const struct run *run)
{
	int64_t by_format = run->format == FORMAT_UNIFIED ? TRAIT_UNIFIED_LOGGING.first_jdk : 0;

	return max_known(run->jdk_at_least, run->collector == COLLECTOR_ZGC ? 11 : by_format);
}

static inline int64_t newest_jdk(const struct run *run)
{
	int64_t by_collector = run->collector == COLLECTOR_CMS ? 13 : STILL_THERE;

	return min_known(run->jdk_at_most, run->format == FORMAT_LEGACY
						   ? TRAIT_UNIFIED_LOGGING.first_jdk - 1
						   : by_collector);
}

static inline bool has_permgen(const struct run *run)
{
	return run->facts[FACT_PERMGEN] == 1 || newest_jdk(run) <= 7;
}

static inline bool trait_holds(struct trait trait, enum collector collector, int64_t jdk)
{
	return trait.collectors & 1U << collector && trait.first_jdk <= jdk &&
	       jdk <= trait.last_jdk;
}

/* Whether it is certain: for every JDK, and every collector, that may have written the log. */
static inline bool has_trait(const struct run *run, struct trait trait)
{
	return trait.collectors & 1U << run->collector &&
	       (trait.first_jdk == 0 || trait.first_jdk <= oldest_jdk(run)) &&
	       (trait.last_jdk == STILL_THERE || newest_jdk(run) <= trait.last_jdk);
}

/* Whether it is possible: for any of them. */
static inline bool may_have_trait(const struct run *run, struct trait trait)
{
	return (run->collector == COLLECTOR_UNKNOWN || trait.collectors & 1U << run->collector) &&
	       (trait.first_jdk == 0 || trait.first_jdk <= newest_jdk(run)) &&
	       (trait.last_jdk == STILL_THERE || oldest_jdk(run) <= trait.last_jdk);
}

/* Whether the guarantee may overlook the old space that is not yet committed. */
static inline bool counts_committed_only(const struct run *run)
{
	static const char backported[] = "21.0.";

	if (run->collector == COLLECTOR_UNKNOWN ||
	    !may_have_trait(run, TRAIT_COUNTS_COMMITTED_ONLY))
		return false;
	return run->jdk != 21 || !run->version ||
	       strncmp(run->version, backported, strlen(backported)) != 0 ||
	       strtol(run->version + strlen(backported), NULL, 10) < 10;
}

/* For advice on logging. jstat shows only that a JDK is older than 11, and 9 and 10 are rare. */
static inline bool takes_xlog(const struct run *run)
{
	return may_have_trait(run, TRAIT_UNIFIED_LOGGING) &&
	       (run->format != FORMAT_JSTAT || newest_jdk(run) >= 11 || oldest_jdk(run) >= 9);
}

#endif
