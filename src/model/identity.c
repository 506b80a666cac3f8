#include "model/identity.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

/* The JVM rounds the size of the heap up by less than this, and prints it before and after. */
#define HEAP_ROUNDING_BYTES (32 * MB)
/* A thread reads the two clocks one after the other, and NTP slews one by 0.05% at most. */
#define START_SLACK_NS (50 * NS_PER_MS)
#define SLEW_DIVISOR 2000

void jvm_identity_init(struct jvm_identity *jvm)
{
	*jvm = (struct jvm_identity){ .pid = UNKNOWN,
				      .host_hash = UNKNOWN,
				      .version_hash = UNKNOWN,
				      .heap_max_bytes = UNKNOWN,
				      .most_committed_bytes = UNKNOWN,
				      .flags = { UNKNOWN, UNKNOWN },
				      .earliest_start_ns = UNKNOWN,
				      .latest_start_ns = UNKNOWN };
}

static int64_t hash_text(int64_t hash, const char *text)
{
	return text ? (int64_t)(hash_span((uint64_t)hash, span_of(text)) >> 1) : hash;
}

static void take_flags(struct jvm_identity *jvm, const char *text)
{
	struct jvm_flags flags = { 0 };

	jvm_flags_add(&flags, text);
	/* The last one may be cut. */
	for (size_t i = 0; i + 1 < flags.count; i++) {
		const struct jvm_flag *flag = &flags.items[i];
		int64_t number = jvm_flag_number(&flags, flag->name);
		int64_t bit = hash_text(0, flag->word) % (int64_t)(8 * sizeof jvm->flags.settings);

		if (!known(number))
			continue;
		jvm->flags.names_hash = hash_text(jvm->flags.names_hash, flag->name);
		jvm->flags.values_hash = hash_text(jvm->flags.values_hash, flag->value);
		if (!span_ends(span_of(flag->name), "Size"))
			jvm->flags.settings[bit / 64] |= UINT64_C(1) << bit % 64;
		if (strcmp(flag->name, "MaxHeapSize") == 0)
			jvm->heap_max_bytes = number;
	}
	jvm_flags_release(&flags);
}

static void take_fact(struct jvm_identity *jvm, const struct fact *fact)
{
	if (fact->key == FACT_FORMAT && fact->number > 0 && fact->number < FORMAT_COUNT)
		jvm->format = (enum log_format)fact->number;
	else if (fact->key == FACT_COLLECTOR && fact->number > 0 && fact->number < COLLECTOR_COUNT)
		jvm->collector = (enum collector)fact->number;
	else if (fact->key == FACT_PID)
		jvm->pid = fact->number;
	else if (fact->key == FACT_HOST)
		jvm->host_hash = hash_text(UNKNOWN, fact->text);
	else if (fact->key == FACT_VERSION)
		jvm->version_hash = hash_text(UNKNOWN, fact->text);
	else if (fact->key == FACT_HEAP_MAX_BYTES)
		jvm->heap_max_bytes = fact->number;
	else if (fact->key == FACT_FLAGS && fact->text && !known(jvm->flags.names_hash))
		take_flags(jvm, fact->text);
}

void jvm_identity_take(struct jvm_identity *jvm, const struct event *event)
{
	int64_t start_ns = minus(event->wall_ns, event->uptime_ns);

	if (event->type == EVENT_FACT)
		take_fact(jvm, &event->fact);
	if (event->type == EVENT_PAUSE)
		jvm->most_committed_bytes = max_known(
			jvm->most_committed_bytes, event->pause.spaces[SPACE_HEAP].capacity_bytes);
	jvm->earliest_start_ns = min_known(jvm->earliest_start_ns, start_ns);
	jvm->latest_start_ns = max_known(jvm->latest_start_ns, start_ns);
}

/* In a legacy log, only an old collection tells what ParNew or DefNew is paired with. */
static int64_t collector_family(const struct jvm_identity *jvm)
{
	if (jvm->format == FORMAT_LEGACY && jvm->collector == COLLECTOR_CMS)
		return COLLECTOR_SERIAL;
	return jvm->collector == COLLECTOR_UNKNOWN ? UNKNOWN : (int64_t)jvm->collector;
}

static bool exceeds_heap_of(const struct jvm_identity *a, const struct jvm_identity *b)
{
	return minus(max_known(a->heap_max_bytes, a->most_committed_bytes), b->heap_max_bytes) >=
	       HEAP_ROUNDING_BYTES;
}

static bool has_setting_beyond(const struct jvm_identity *a, const struct jvm_identity *b)
{
	for (size_t i = 0; i < COUNT_OF(a->flags.settings); i++)
		if (a->flags.settings[i] & ~b->flags.settings[i])
			return true;
	return false;
}

/* The header of a rotated file adds the flags that the JVM chose later, and rounds the sizes. */
static bool flags_differ(const struct jvm_identity *a, const struct jvm_identity *b)
{
	if (a->flags.names_hash == b->flags.names_hash)
		return a->flags.values_hash != b->flags.values_hash;
	return has_setting_beyond(a, b) && has_setting_beyond(b, a);
}

bool jvms_differ(const struct jvm_identity *a, const struct jvm_identity *b)
{
	return (a->format && b->format && a->format != b->format) ||
	       !may_be_equal(collector_family(a), collector_family(b)) ||
	       !may_be_equal(a->pid, b->pid) || !may_be_equal(a->host_hash, b->host_hash) ||
	       !may_be_equal(a->version_hash, b->version_hash) || exceeds_heap_of(a, b) ||
	       exceeds_heap_of(b, a) || flags_differ(a, b);
}

bool starts_differ(int64_t a_ns, int64_t b_ns, int64_t between_ns)
{
	return llabs(known_or(minus(a_ns, b_ns), 0)) >
	       START_SLACK_NS + llabs(known_or(between_ns, 0)) / SLEW_DIVISOR;
}
