#include "parse/same_jvm.h"

#include "model/identity.h"
#include "parse/jvm_table.h"
#include "parse/legacy/stamps.h"
#include "parse/record_start.h"
#include "parse/unified/reader.h"

#include <stdlib.h>

/* Stamps are rounded to the millisecond. */
#define SAME_START_NS (3 * NS_PER_MS)
#define START_UP_NS (NS_PER_S / 2)
#define LONG_SILENCE_NS (60 * NS_PER_S)
#define LONG_SILENCE_IN_INTERVALS 10

static bool stamp_may_follow(const struct jvm *jvm, struct stamp stamp, int64_t gc_id,
			     struct label_change change)
{
	int64_t step_ns = minus(clock_reading(&jvm->clock, stamp), jvm->last_reading_ns);
	int64_t id_step = minus(gc_id, jvm->highest_gc_id);
	int64_t start_ns = minus(stamp.wall_ns, stamp.uptime_ns);
	int64_t elapsed_ns =
		known_or(minus(jvm->clock.latest.time_ns, jvm->clock.first.time_ns), 0);

	/* JVMs that are started together differ by milliseconds. So may a thread's two stamps. */
	if (known(start_ns) && known(jvm->clock.started_at_ns))
		return change.is_first || change.returned
			       ? lies_within(start_ns, jvm->clock.started_at_ns,
					     SAME_START_NS + llabs(known_or(step_ns, 0)) / 100000)
			       : !starts_differ(start_ns, jvm->clock.started_at_ns, step_ns);
	/* An export that is sorted newest first has to reach the parser as one log to be refused.
	 */
	if (known(step_ns) && step_ns < -SAME_MOMENT_NS &&
	    (!change.in_every_line || change.returned))
		return false;
	/* A concurrent cycle goes on under an id that others have overtaken. */
	if (known(id_step))
		return llabs(id_step) <= MAX_UNSEEN_IDS + 1 ||
		       lies_within(step_ns, 0, SAME_MOMENT_NS);
	if (known(jvm->facts[FACT_FROM_START]) && gc_id > MAX_UNSEEN_IDS)
		return false;
	/* Uptimes alone do not tell one JVM from two that were started together. */
	if (change.returned && jvm->identity.format == FORMAT_LEGACY)
		return false;
	return !change.is_first || step_ns <= LONG_SILENCE_NS ||
	       step_ns / LONG_SILENCE_IN_INTERVALS <= elapsed_ns / max_known(jvm->pause_count, 1);
}

static enum record_fit fit_of_legacy(const struct jvm *jvm, struct span record,
				     struct label_change change)
{
	struct stamp stamp;
	int64_t gc_id;

	if (span_find(record, " VM ("))
		return FIT_OTHER_JVM;
	/* A rotated file goes on to repeat that banner. */
	if (span_find(record, " GC log file "))
		return FIT_FOLLOWS;
	stamps_of_record(record, &stamp, &gc_id);
	if (known(jvm->last_reading_ns) && !known(clock_reading(&jvm->clock, stamp)))
		return FIT_UNKNOWN;
	return stamp_may_follow(jvm, stamp, gc_id, change) ? FIT_FOLLOWS : FIT_OTHER_JVM;
}

static enum record_fit fit_of_unified(const struct jvm *jvm, const struct unified_line *line,
				      struct label_change change)
{
	/* A JVM prints a few lines before it names its collector, and all JVMs print them alike. */
	bool goes_back = minus(jvm->last_reading_ns, clock_reading(&jvm->clock, line->stamp)) > 0;
	bool starts_again = !known(line->gc_id) && line->stamp.uptime_ns < START_UP_NS &&
			    ((goes_back && known(jvm->facts[FACT_FROM_START])) ||
			     (change.returned && !known(jvm->highest_gc_id)));

	return !starts_again && !unified_announces_again(jvm, line) &&
			       stamp_may_follow(jvm, line->stamp, line->gc_id, change)
		       ? FIT_FOLLOWS
		       : FIT_OTHER_JVM;
}

/* The message may have a wrapper's prefix of its own, as the writer's earlier ones had. */
static struct prefix prefix_before(const char *start, struct span record,
				   const struct jvm_table *table, uint64_t writer)
{
	for (size_t i = 0; i < table->count; i++) {
		struct prefix prefix = table->jvms[i]->identity.prefix;
		struct span rest = record;

		if (prefix.source != writer || prefix.word_count == 0)
			continue;
		prefix = prefix_take(&rest, prefix.word_count, writer, &(struct last_prefix){ 0 });
		if (rest.at <= start)
			return prefix;
	}
	return (struct prefix){ .source = writer };
}

enum record_fit record_fit_of(void *context, uint64_t writer, struct span record,
			      struct label_change change)
{
	const char *unified = find_unified(record);
	struct span text = { unified ? unified : find_legacy(record, true), record.end };
	struct prefix prefix = prefix_before(text.at, record, context, writer);
	struct splitter splitter = { 0 };
	const struct unified_line *line = unified ? unified_split(&splitter, text) : NULL;
	const struct jvm *jvm = line ? jvm_table_find_unified(context, &prefix, line, false)
				     : jvm_table_find(context, FORMAT_LEGACY, prefix, false);
	enum record_fit fit;

	/* Another prefix tells its JVM apart by itself. */
	if (!jvm && prefix.word_count > 0)
		return FIT_UNKNOWN;
	/* Other decorators may be those of a second output, and the table keeps them apart. */
	if (!jvm)
		return line && change.in_every_line &&
				       jvm_table_has_bare(context, FORMAT_UNIFIED, prefix)
			       ? FIT_UNKNOWN
			       : FIT_OTHER_JVM;
	fit = line ? fit_of_unified(jvm, line, change) : fit_of_legacy(jvm, text, change);
	if (fit == FIT_OTHER_JVM && change.returned && jvm->builder.closed_count > 0)
		reading_fail(
			jvm->reading,
			"the field \"%s\" seems to tell JVMs apart, but their lines cannot be sorted out by their time stamps; "
			"rename it to \"jvm\" if it does, and else remove it",
			change.returned);
	return fit;
}
