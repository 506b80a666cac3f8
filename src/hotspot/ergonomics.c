#include "hotspot/ergonomics.h"

#include "base/memory.h"
#include "base/span.h"
#include "base/stats.h"
#include "hotspot/flags.h"

#include <stdlib.h>

#define INITIAL_SHARE (1.0 / 64)
#define SMALLEST_INITIAL_HEAP (8.0 * MB)
#define DEFAULT_MAX_HEAP (124.8 * MB)
#define G1_REGION_COUNT 2048

/* As listed by JDK 8, 11, 17, 21 and 25. Each is derived unless the flag beside it is on. */
static const struct {
	const char *start;
	unsigned collectors;
	const char *unless;
} derived_words[] = {
	{ "-XX:+UseCompressedOops", IN_ANY },
	{ "-XX:+UseCompressedClassPointers", IN_ANY },
	{ "-XX:-UseCompressed", IN_ZGC },
	{ "-XX:-UseLargePagesIndividualAllocation", IN_ANY },
	{ "-XX:-UseNUMA", IN_ZGC | IN_SHENANDOAH },
	{ "-XX:MinHeapDeltaBytes=", IN_ANY },
	{ "-XX:+UseParNewGC", IN_CMS },
	{ "-XX:MaxTenuringThreshold=6", IN_CMS, "SurvivorRatio" },
	/* The JVM refuses these on a command line that does not unlock them. */
	{ "-XX:G1EagerReclaimRemSetThreshold=", IN_G1, "UnlockExperimentalVMOptions" },
	{ "-XX:G1RemSet", IN_G1, "UnlockExperimentalVMOptions" },
	{ "-XX:ZOldGCThreads=", IN_ZGC, "UnlockDiagnosticVMOptions" },
	{ "-XX:ZYoungGCThreads=", IN_ZGC, "UnlockDiagnosticVMOptions" },
	{ "-XX:ZTenuringThreshold=", IN_ZGC, "UnlockDiagnosticVMOptions" },
};

static const struct {
	const char *name;
	double value;
} derived_numbers[] = {
	{ "OldPLABSize", 16 },
	{ "GCDrainStackTargetSize", 64 },
	{ "MarkStackSize", 4 * MB },
	{ "MarkStackSizeMax", 512 * MB },
};

static double listed(const struct run *run, const char *name)
{
	return to_double(jvm_flag_number(&run->flags, name));
}

/* The JVM rounds each size to its alignment. */
static bool is_about(double bytes, double expected)
{
	return fabs(bytes - expected) <= 0.02 * expected + 2 * MB;
}

static bool young_is_derived(const struct run *run, const char *name)
{
	double least = listed(run, "NewSize"), most = listed(run, "MaxNewSize");
	double heap = listed(run, "MaxHeapSize"), parts = flag_in_effect(run, "NewRatio") + 1;

	if (has_trait(run, TRAIT_YOUNG_REGIONS))
		return strcmp(name, "MaxNewSize") == 0 && isnan(least) &&
		       is_about(most, heap * flag_in_effect(run, "G1MaxNewSizePercent") / 100);
	return least != most && is_about(least, listed(run, "InitialHeapSize") / parts) &&
	       (strcmp(name, "NewSize") == 0 || is_about(most, heap / parts));
}

static bool follows_other_flags(const struct run *run, const char *name)
{
	double value = listed(run, name), metaspace = listed(run, "MaxMetaspaceSize");

	if (strcmp(name, "NewSize") == 0 || strcmp(name, "MaxNewSize") == 0)
		return young_is_derived(run, name);
	if (strcmp(name, "OldSize") == 0)
		return jvm_flag_find(&run->flags, "NewSize");
	if (strcmp(name, "MinHeapSize") == 0)
		return value <= SMALLEST_INITIAL_HEAP || value == listed(run, "InitialHeapSize");
	if (strcmp(name, "SoftMaxHeapSize") == 0)
		return value == listed(run, "MaxHeapSize");
	if (strcmp(name, "InitialTenuringThreshold") == 0)
		return value == listed(run, "MaxTenuringThreshold") &&
		       value < flag_default(run, name);
	/* The first until JDK 15, and the second since. */
	if (strcmp(name, "CompressedClassSpaceSize") == 0)
		return value == metaspace - 8 * MB || value == round_up(0.8 * metaspace, 16 * MB);
	return false;
}

bool flag_is_derived(const struct run *run, const struct jvm_flag *flag)
{
	for (size_t i = 0; i < COUNT_OF(derived_words); i++)
		if (span_starts(span_of(flag->word), derived_words[i].start) &&
		    derived_words[i].collectors & 1U << run->collector)
			return !derived_words[i].unless ||
			       !(listed(run, derived_words[i].unless) > 0);
	for (size_t i = 0; i < COUNT_OF(derived_numbers); i++)
		if (strcmp(flag->name, derived_numbers[i].name) == 0)
			return listed(run, flag->name) == derived_numbers[i].value;
	return follows_other_flags(run, flag->name);
}

double flag_share(const struct jvm_flags *flags, const char *name, double otherwise)
{
	const struct jvm_flag *flag = jvm_flag_find(flags, name);

	return flag ? strtod(flag->value, NULL) / 100 : otherwise;
}

bool initial_heap_is_default(const struct run *run, double initial, double heap)
{
	double memory = to_double(run->facts[FACT_MEMORY_BYTES]);

	return !isnan(memory) &&
	       is_about(initial, clamp(memory * INITIAL_SHARE, SMALLEST_INITIAL_HEAP, heap));
}

bool initial_heap_is_by_share(const struct run *run)
{
	double memory =
		listed(run, "MaxHeapSize") / flag_share(&run->flags, "MaxRAMPercentage", NAN);
	double initial =
		clamp(memory * flag_share(&run->flags, "InitialRAMPercentage", INITIAL_SHARE),
		      SMALLEST_INITIAL_HEAP, listed(run, "MaxHeapSize"));

	return !isnan(memory) && is_about(listed(run, "InitialHeapSize"), initial);
}

bool max_heap_is_by_share(const struct run *run)
{
	double memory = or_else(listed(run, "MaxRAM"), to_double(run->facts[FACT_MEMORY_BYTES]));
	double heap = listed(run, "MaxHeapSize");
	double by_share = memory * flag_share(&run->flags, "MaxRAMPercentage", NAN);

	/* Legacy logs may print the host's memory, which a container's limit can only lower. */
	return is_about(heap, by_share) || (!(heap > by_share) && initial_heap_is_by_share(run));
}

bool needs_min_ram_percentage(double heap, double memory)
{
	return min(heap, memory / 2) < DEFAULT_MAX_HEAP;
}

double heap_by_share(const struct jvm_flags *flags, double memory)
{
	double small = memory * flag_share(flags, "MinRAMPercentage", 0.5);

	if (small < DEFAULT_MAX_HEAP)
		return small;
	return max(DEFAULT_MAX_HEAP, memory * flag_share(flags, "MaxRAMPercentage", 0.25));
}

double g1_default_region_bytes(double heap)
{
	return clamp(exp2(ceil(log2(heap / G1_REGION_COUNT))), MB, G1_LARGEST_REGION_BYTES);
}

double g1_seed_ms_per_byte(int64_t workers)
{
	static const double costs[] = { 6e-5, 3e-5, 3e-5, 1.5e-5, 1.5e-5, 1e-5, 1e-5, 9e-6 };

	return costs[min_known(max_known(known_or(workers, 4), 1), COUNT_OF(costs)) - 1];
}
