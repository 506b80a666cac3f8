#include "parse/unified/reader.h"

#include "parse/common_lines.h"
#include "parse/continuity.h"
#include "parse/unified/details.h"
#include "parse/unified/header.h"
#include "parse/unified/pause_lines.h"
#include "parse/unified/zgc.h"

/* A JVM announces its collector well within this time of its start. */
#define LATEST_ANNOUNCEMENT_NS (60 * NS_PER_S)

static struct rule_index rules = { { pause_line_rules, detail_rules, between_pauses_rules,
				     zgc_rules, unified_header_rules, common_rules,
				     heap_summary_rules } };

bool unified_is_proof(const struct unified_line *line)
{
	return known(line->gc_id) || (line->tags != TAGS_ABSENT && line->tags != TAGS_OTHER) ||
	       announced_collector(line->message) != COLLECTOR_UNKNOWN;
}

/* "4511 messages dropped due to async logging", under empty tags. */
static bool tells_of_dropped_lines(const struct unified_line *line)
{
	return !known(line->gc_id) &&
	       span_ends(line->message, " messages dropped due to async logging");
}

bool unified_is_listed(const struct unified_line *line)
{
	struct span message = span_trim(line->message);

	return rule_take(&rules, &message) || span_starts(message, "GC(") ||
	       span_ends(message, "<total>") || tells_of_dropped_lines(line);
}

/* ZGC announces itself twice, and any collector may print a few lines first. */
bool unified_announces_again(const struct jvm *jvm, const struct unified_line *line)
{
	enum collector collector = announced_collector(line->message);

	return collector != COLLECTOR_UNKNOWN &&
	       (known(jvm->highest_gc_id) ||
		(known(jvm->facts[FACT_FROM_START]) &&
		 !(collector == COLLECTOR_ZGC && jvm_collector(jvm) == collector &&
		   span_starts(line->message, "Using "))));
}

/* Two outputs with the same decorators print it twice at once. */
static bool announces_restart(const struct jvm *jvm, const struct unified_line *line)
{
	return unified_announces_again(jvm, line) &&
	       (known(jvm->highest_gc_id) || !known(jvm->last_reading_ns) ||
		clock_reading(&jvm->clock, line->stamp) != jvm->last_reading_ns);
}

void unified_read_clocks(struct jvm *jvm, const struct unified_line *line)
{
	struct stamp stamp = line->stamp;
	int64_t highest_gc_id;

	unified_of(jvm)->line = line;
	if (!known(line->gc_id) && announces_restart(jvm, line))
		run_end(jvm);
	if (known(stamp.counter_ns) && !known(stamp.uptime_ns)) {
		if (jvm->clock.kind == BY_NOTHING_YET)
			unified_of(jvm)->counter_is_uptime =
				!known(line->gc_id) && stamp.counter_ns < LATEST_ANNOUNCEMENT_NS;
		if (unified_of(jvm)->counter_is_uptime && stamp.counter_ns < MAX_UPTIME_NS)
			stamp.uptime_ns = stamp.counter_ns;
	}
	highest_gc_id = jvm->highest_gc_id;
	run_check(jvm, &stamp, line->gc_id, false);
	jvm->saw_collection |= known(highest_gc_id) && line->gc_id > highest_gc_id;
	unified_of(jvm)->counter_is_uptime = stamp.uptime_ns == stamp.counter_ns;
	jvm->is_certain |= line->tags != TAGS_ABSENT && line->tags != TAGS_OTHER;
	jvm->gap_due |= tells_of_dropped_lines(line);
	jvm_set_time(jvm, &stamp);
	if (tells_of_dropped_lines(line))
		emit_notice(jvm, NOTICE_LINES_DROPPED, span_trim(line->message));
}

/* A collection is what changes the heap and takes time; a pause is what has that word. */
static bool looks_like_event(const struct unified_line *line)
{
	struct span message = line->message;

	if (!known(line->gc_id))
		return span_starts(message, "GC(") && span_find(message, " Pause ");
	return !line->is_fine && (line->tags == TAGS_GC || line->tags == TAGS_ABSENT) &&
	       span_ends(message, "ms") && span_find(message, "->") && peek(message) != ' ';
}

static void read_unlisted(struct jvm *jvm, const struct unified_line *line, struct span message)
{
	if (is_digit(peek(message)) && read_pacing_total(jvm, message))
		return;
	if (line->tags == TAGS_GC_STATS)
		return;
	if (!known(line->gc_id) && span_find(message, ": Retried waiting for GCLocker too often"))
		emit_notice(jvm, NOTICE_GCLOCKER_RETRY, message);
	else if (span_starts(message, "Heap ") && span_take_through(&message, "): "))
		rule_apply(&rules, jvm, &message); /* JDK 11 puts the first generation here */
	else
		unified_of(jvm)->line_is_damaged = looks_like_event(line);
}

static enum line_result read_line(struct jvm *jvm, struct span *text)
{
	struct unified_state *state = unified_of(jvm);
	const struct unified_line *line = state->line;

	jvm->latest_place.line = jvm->reading->place.line;
	state->line_is_damaged = false;
	if (line->tags == TAGS_OTHER)
		return LINE_IGNORED;
	state->zgc_letter = '\0';
	if (span_length(*text) > 2 && text->at[1] == ':' &&
	    ((text->at[0] | 0x20) == 'y' || text->at[0] == 'O')) {
		state->zgc_letter = text->at[0];
		text->at += 2;
		jvm_fact(jvm, FACT_GENERATIONAL, 1);
	}
	span_skip_spaces(text);
	if (line->tags != TAGS_GC_STATS && rule_apply(&rules, jvm, text))
		return LINE_READ;
	read_unlisted(jvm, line, *text);
	/* Without decorators any line fits, the application's too. */
	return line->is_decorated || known(line->gc_id) ? LINE_IGNORED : LINE_FOREIGN;
}

const struct format unified_format = { sizeof(struct unified_state), read_line, unified_end_run,
				       unified_detail_target };
