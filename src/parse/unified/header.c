#include "parse/unified/header.h"

#include "base/memory.h"
#include "parse/common_lines.h"
#include "parse/unified/details.h"

static const struct {
	const char *words;
	enum collector collector;
} announcements[] = {
	{ "Using Serial", COLLECTOR_SERIAL },
	{ "Using Parallel", COLLECTOR_PARALLEL },
	{ "Using Concurrent Mark Sweep", COLLECTOR_CMS },
	{ "Using G1", COLLECTOR_G1 },
	{ "Using The Z Garbage Collector", COLLECTOR_ZGC },
	{ "Initializing The Z Garbage Collector", COLLECTOR_ZGC },
	{ "Using Shenandoah", COLLECTOR_SHENANDOAH },
	{ "Using Epsilon", COLLECTOR_EPSILON },
};

enum collector announced_collector(struct span message)
{
	if (peek(message) != 'U' && peek(message) != 'I')
		return COLLECTOR_UNKNOWN;
	for (size_t i = 0; i < COUNT_OF(announcements); i++)
		if (span_is(span_trim(message), announcements[i].words))
			return announcements[i].collector;
	return COLLECTOR_UNKNOWN;
}

static bool on_announcement(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	enum collector collector;

	if (known(unified_of(jvm)->line->gc_id))
		return read_workers(jvm, *rest);
	collector = announced_collector(unified_of(jvm)->line->message);
	if (collector == COLLECTOR_UNKNOWN)
		return false;
	jvm_fact(jvm, FACT_COLLECTOR, collector);
	jvm_fact(jvm, FACT_FROM_START, 1);
	if (collector == COLLECTOR_CMS)
		jvm_jdk_at_most(jvm, 13);
	return true;
}

static bool on_version(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct span version = span_take_word(rest);

	if (!span_starts(*rest, " ("))
		return false;
	send_version(jvm, version);
	return true;
}

static bool on_size(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	int64_t bytes = scan_size(rest);

	if (bytes <= 0)
		return false;
	jvm_suggest_collector(jvm, rule->collector);
	if (rule->argument == FACT_REGION_BYTES)
		unified_of(jvm)->region_size_is_guess = false;
	jvm_fact(jvm, (enum fact_key)rule->argument, bytes);
	return true;
}

/* "0x00000000fa000000, size: 96 MB, Compressed Oops mode: 32-bit". */
static bool on_heap_address(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	if (known(jvm->facts[FACT_HEAP_MAX_BYTES]))
		return true;
	return span_take_through(rest, "size: ") && on_size(jvm, rest, rule);
}

static bool on_count(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	int64_t count;

	if (rule->argument == FACT_CPUS && !span_take_through(rest, " total, "))
		return false;
	count = scan_integer(rest);
	if (count > 0 && count <= UINT16_MAX)
		jvm_fact(jvm, (enum fact_key)rule->argument, count);
	return known(count);
}

static bool on_generational(struct jvm *jvm, struct span *rest UNUSED,
			    const struct rule *rule UNUSED)
{
	jvm_fact(jvm, FACT_GENERATIONAL, 1);
	return true;
}

const struct rule unified_header_rules[] = {
	{ "Using ", on_announcement },
	{ "Initializing The Z ", on_announcement },
	{ "Version: ", on_version },
	{ "CPUs: ", on_count, FACT_CPUS },
	{ "Parallel Workers: ", on_count, FACT_PARALLEL_WORKERS },
	{ "Concurrent Workers: ", on_count, FACT_CONCURRENT_WORKERS },
	{ "GC Workers: ", on_count, FACT_CONCURRENT_WORKERS },
	{ "GC Workers Max: ", on_count, FACT_CONCURRENT_WORKERS },
	{ "Memory: ", on_size, FACT_MEMORY_BYTES },
	{ "Heap Initial Capacity: ", on_size, FACT_HEAP_INITIAL_BYTES },
	{ "Initial Capacity: ", on_size, FACT_HEAP_INITIAL_BYTES },
	{ "Heap Max Capacity: ", on_size, FACT_HEAP_MAX_BYTES },
	{ "Max Capacity: ", on_size, FACT_HEAP_MAX_BYTES },
	{ "Heap address: ", on_heap_address, FACT_HEAP_MAX_BYTES },
	{ "Heap Region Size: ", on_size, FACT_REGION_BYTES },
	{ "Heap region size: ", on_size, FACT_REGION_BYTES, COLLECTOR_G1 },
	{ "GC Workers for Old Generation: ", on_generational },
	{ "Mode: Generational", on_generational },
	{ "Humongous object threshold: ", on_collector_sign, 0, COLLECTOR_SHENANDOAH },
	{ 0 },
};
