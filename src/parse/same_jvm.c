#include "parse/same_jvm.h"

#include "model/identity.h"
#include "parse/jvm_table.h"
#include "parse/legacy/stamps.h"
#include "parse/record_start.h"
#include "parse/unified/header.h"
#include "parse/unified/reader.h"

#include <stdlib.h>

/* Stamps are rounded to the millisecond. */
#define SAME_START_NS (3 * NS_PER_MS)
#define START_UP_NS (NS_PER_S / 2)
#define MAX_IDS_IN_A_CYCLE 30
#define LONG_SILENCE_NS (60 * NS_PER_S)
#define LONG_SILENCE_IN_INTERVALS 10

static bool has_same_start(struct record_time a, struct record_time b)
{
	return lies_within(a.jvm_start_ns, b.jvm_start_ns,
			   SAME_START_NS +
				   llabs(known_or(minus(a.time_ns, b.time_ns), 0)) / 100000);
}

/* A concurrent cycle goes on under an id that young collections have overtaken. */
static bool id_may_follow(const struct jvm *jvm, int64_t id_step, int64_t step_ns, struct span text)
{
	enum collector collector = jvm_collector(jvm);

	/* The log may begin within the cycle, with its remark and cleanup. */
	if (id_step >= -1)
		return id_step <=
		       (jvm->builder.closed_count > 2 ? MAX_UNSEEN_IDS + 1 : MAX_IDS_IN_A_CYCLE);
	if (collector != COLLECTOR_G1 && collector != COLLECTOR_CMS &&
	    collector != COLLECTOR_UNKNOWN &&
	    !(collector == COLLECTOR_ZGC && jvm->facts[FACT_GENERATIONAL] == 1))
		return false;
	return span_find(text, "oncurrent") || span_find(text, "Pause Remark") ||
	       span_find(text, "Pause Cleanup") ||
	       (-id_step <= MAX_IDS_IN_A_CYCLE && lies_within(step_ns, 0, SAME_MOMENT_NS));
}

static bool is_usual_interval(const struct jvm *jvm, int64_t step_ns)
{
	int64_t elapsed_ns =
		known_or(minus(jvm->clock.latest.time_ns, jvm->clock.first.time_ns), 0);

	return step_ns / LONG_SILENCE_IN_INTERVALS <= elapsed_ns / max_known(jvm->pause_count, 1);
}

/* Then the uptime goes straight on. A second JVM of that age would have been heard earlier. */
static bool may_be_clock_step(const struct jvm *jvm, int64_t step_ns, int64_t id_step)
{
	bool is_long_known = known(jvm->facts[FACT_FROM_START]) || jvm->pause_count > RECENT_PAUSES;

	return step_ns >= 0 &&
	       (id_step == 0 || id_step == 1 || (is_long_known && is_usual_interval(jvm, step_ns)));
}

static bool stamp_may_follow(const struct jvm *jvm, struct span text, int64_t gc_id,
			     const struct label_change *change)
{
	struct record_time last = { jvm->clock.started_at_ns, jvm->last_reading_ns };
	int64_t step_ns = minus(change->now.time_ns, last.time_ns);
	int64_t id_step = minus(gc_id, jvm->highest_gc_id);

	if (known(change->now.jvm_start_ns) && known(last.jvm_start_ns)) {
		/* JVMs started together differ by milliseconds. So may a thread's stamps. */
		if (!change->returned && has_same_start(change->now, last))
			return true;
		if (change->may_be_name && !has_same_start(change->now, last))
			return false;
		if (starts_differ(change->now.jvm_start_ns, last.jvm_start_ns, step_ns) &&
		    !may_be_clock_step(jvm, step_ns, id_step))
			return false;
	}
	/* An export sorted newest first has to reach the parser as one log to be refused. */
	if (known(step_ns) && step_ns < -SAME_MOMENT_NS && change->has_recurred)
		return false;
	if (known(id_step))
		return id_may_follow(jvm, id_step, step_ns, text);
	if (known(jvm->facts[FACT_FROM_START]) && gc_id > MAX_UNSEEN_IDS)
		return false;
	return (change->returned && !change->is_first_test) || jvm->pause_count < 2 ||
	       step_ns <= LONG_SILENCE_NS || is_usual_interval(jvm, step_ns);
}

static enum record_fit fit_of_legacy(const struct jvm *jvm, struct span record, int64_t gc_id,
				     const struct label_change *change)
{
	/* Only a collection is sure to have all the stamps that its JVM prints. */
	bool is_collection = span_find(record, "[Full GC") ||
			     (span_find(record, "[GC") && !span_find(record, "[GC Worker") &&
			      !span_find(record, "[GC concurrent"));
	bool has_same_stamps = known(change->now.time_ns) == known(jvm->last_reading_ns) &&
			       known(change->now.jvm_start_ns) == known(jvm->clock.started_at_ns);

	if (span_find(record, " VM ("))
		return FIT_OTHER_JVM;
	/* A rotated file goes on to repeat that banner. */
	if (span_find(record, " GC log file "))
		return FIT_FOLLOWS;
	if (!stamp_may_follow(jvm, record, gc_id, change))
		return FIT_OTHER_JVM;
	/* The first pause may be the rest of a record, without its stamps. */
	if (has_same_stamps || jvm->builder.closed_count == 0 ||
	    (!known(jvm->last_reading_ns) && jvm->builder.closed_count == 1))
		return is_collection || known(change->now.time_ns) ? FIT_FOLLOWS : FIT_UNKNOWN;
	return is_collection || known(change->now.jvm_start_ns) ? FIT_OTHER_JVM : FIT_UNKNOWN;
}

/* The pauses of a cycle share an id. Any other pause is over when it has printed its time. */
static bool reuses_id(const struct jvm *jvm, const struct unified_line *line)
{
	for (size_t i = 0; i < jvm->builder.closed_count && i < RECENT_PAUSES; i++)
		if (jvm->builder.recent[i].gc_id == line->gc_id &&
		    jvm->builder.recent[i].kind <= PAUSE_FULL)
			return span_starts(line->message, "Pause ");
	return false;
}

static enum record_fit fit_of_unified(const struct jvm *jvm, const struct unified_line *line,
				      const struct label_change *change)
{
	/* A JVM prints a few lines before it names its collector, and all JVMs print them alike. */
	bool starts_again = !known(line->gc_id) && line->stamp.uptime_ns < START_UP_NS &&
			    known(jvm->facts[FACT_FROM_START]) && !change->returned &&
			    minus(jvm->last_reading_ns, change->now.time_ns) > 0;

	if (starts_again || unified_announces_again(jvm, line) ||
	    (change->returned && reuses_id(jvm, line)) ||
	    !stamp_may_follow(jvm, line->message, line->gc_id, change))
		return FIT_OTHER_JVM;
	return known(line->gc_id) || announced_collector(line->message) != COLLECTOR_UNKNOWN
		       ? FIT_FOLLOWS
		       : FIT_UNKNOWN;
}

/* Uptimes alone do not tell one JVM from two of the same age. */
static bool is_in_doubt(const struct jvm *jvm, const struct label_change *change)
{
	return change->may_be_name && jvm->builder.closed_count > 0 &&
	       !known(change->now.jvm_start_ns) && !known(change->then.jvm_start_ns) &&
	       known(change->now.time_ns) == known(jvm->last_reading_ns);
}

/*
 * A record that follows the last one with its label, and not the last one read, shows two JVMs at
 * once. After a restart, or a step of the wall clock, it follows neither.
 */
static enum record_fit test_label(const struct jvm *jvm, const struct unified_line *line,
				  enum record_fit fit, const struct label_change *change)
{
	struct record_time then = change->then, now = change->now;
	bool shows_two = fit == FIT_OTHER_JVM && now.time_ns >= then.time_ns &&
			 (!known(now.jvm_start_ns) || !known(then.jvm_start_ns) ||
			  has_same_start(now, then));

	/* Before its banner, a JVM has printed nothing that would be missed. */
	if (shows_two && line && change->may_be_name && !known(jvm->highest_gc_id) &&
	    unified_announces_again(jvm, line))
		return FIT_OTHER_JVM;
	if (((change->was_tested || change->is_first_test) && shows_two &&
	     now.time_ns > then.time_ns) ||
	    (change->was_tested && !line && is_in_doubt(jvm, change)))
		reading_fail(
			jvm->reading,
			"the field \"%s\" seems to tell JVMs apart, but their lines cannot be sorted out by their time stamps; "
			"rename it to \"jvm\" if it does, and else remove it",
			change->returned);
	return FIT_FOLLOWS;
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
			      struct label_change *change)
{
	const char *unified = find_unified(record);
	struct span text = { unified ? unified : find_legacy(record, true), record.end };
	struct prefix prefix = prefix_before(text.at, record, context, writer);
	struct splitter splitter = { 0 };
	const struct unified_line *line = unified ? unified_split(&splitter, text) : NULL;
	const struct jvm *jvm = line ? jvm_table_find_unified(context, &prefix, line, false)
				     : jvm_table_find(context, FORMAT_LEGACY, prefix, false);
	struct stamp stamp = line ? line->stamp : NO_STAMP;
	enum record_fit fit;
	int64_t gc_id = UNKNOWN;

	if (!line)
		stamps_of_record(text, &stamp, &gc_id);
	change->now =
		(struct record_time){ minus(stamp.wall_ns, stamp.uptime_ns),
				      clock_reading(&(struct clock){ BY_NOTHING_YET }, stamp) };
	/* The table keeps apart another prefix, and the decorators of a second output. */
	if (!jvm)
		return change->returned || prefix.word_count > 0 ||
				       (line && !change->has_recurred &&
					jvm_table_find(context, FORMAT_UNIFIED, prefix, false))
			       ? FIT_UNKNOWN
			       : FIT_OTHER_JVM;
	/* Lines that are held as a batch sent again have not moved the JVM on. */
	if (jvm->resent.held.count > 0)
		return FIT_UNKNOWN;
	fit = line ? fit_of_unified(jvm, line, change) : fit_of_legacy(jvm, text, gc_id, change);
	return change->returned ? test_label(jvm, line, fit, change) : fit;
}
