#include "parse/legacy/scanner.h"

#include "base/hash.h"
#include "parse/common_lines.h"
#include "parse/legacy/header.h"
#include "parse/legacy/record.h"
#include "parse/legacy/stamps.h"

/* Far enough from MAX_BRACKET_DEPTH that an application's stray brackets cannot reach it. */
#define MAX_UNKNOWN_DEPTH 8
#define SHORTEST_HEADER_LINE 40

/* What some options print by the dozen for each pause. */
static const struct rule chatter_rules[] = {
	{ "AdaptiveSize" },
	{ "PSAdaptiveSizePolicy::" },
	{ "avg_" },
	{ "TLAB: " },
	{ "Statistics for " },
	{ "Number of Blocks: " },
	{ "Av.  Block  Size: " },
	{ "Tree      Height: " },
	{ "--------" },
	{ "{Heap before " },
	{ "}" },
	{ "to   space " },
	{ "the space " },
	{ "object space " },
	{ "class space " },
	{ "compacting perm gen " },
	{ "concurrent-mark-sweep perm gen " },
	{ "PSPermGen " },
	{ "No shared spaces " },
	{ "ro space " },
	{ "rw space " },
	{ 0 },
};

static struct rule_index bracket_index = { { nested_rules, flat_rules } };
static struct rule_index note_index = { { note_rules } };
static struct rule_index chatter_index = { { chatter_rules } };
static struct rule_index line_index = { { common_rules, heap_summary_rules, legacy_header_rules } };

/* The end of a record without its beginning is expected only at the head of a log. */
static NOINLINE bool report_stray_end(struct jvm *jvm, struct span text)
{
	const char *end = span_length(text) > 8 ? span_find(text, " secs]") : NULL;

	if (!end || !span_find((struct span){ text.at, end }, ", ") || span_find(text, "real="))
		return false;
	if (!legacy_of(jvm)->stray_end_is_due &&
	    (jvm->pause_count > 0 || jvm->builder.state == BUILDER_CLOSED))
		emit_unread_line(jvm);
	legacy_of(jvm)->stray_end_is_due = false;
	return true;
}

/* An unknown bracket that stays open must keep its duration from passing for the record's. */
static NOINLINE void skip_unknown_bracket(struct jvm *jvm, struct span *text)
{
	struct legacy_state *state = legacy_of(jvm);
	struct span inside = { text->at, next_bracket(*text) };

	if (inside.end < text->end && *inside.end == ']') {
		text->at = ++inside.end;
		if (state->depth == 0 && span_ends(inside, " secs]") && span_find(inside, "->"))
			emit_unread_line(jvm);
	} else if (state->depth > 0 && state->depth < MAX_UNKNOWN_DEPTH &&
		   is_letter(peek(inside)) &&
		   state->frames[state->depth - 1].kind != FRAME_LISTING &&
		   (state->line_has_bracket || state->bracket == state->stamps_end)) {
		record_push(jvm, (struct frame){ FRAME_UNKNOWN });
	}
}

/* G1 before 7u4 has only the heap: "[ 53M->53M(103M)]". */
static NOINLINE bool read_early_g1_sizes(struct jvm *jvm, struct span *text)
{
	span_skip_spaces(text);
	return jvm->builder.state == BUILDER_CLOSED && legacy_of(jvm)->signs.is_g1 &&
	       scan_usage(text, &jvm->builder.event.pause.spaces[SPACE_HEAP]);
}

static bool read_bracket(struct jvm *jvm, struct span *text)
{
	legacy_of(jvm)->bracket = text->at++;
	if (rule_apply(&bracket_index, jvm, text)) {
		legacy_of(jvm)->line_has_bracket = true;
		return true;
	}
	if (read_early_g1_sizes(jvm, text))
		return true;
	skip_unknown_bracket(jvm, text);
	return false;
}

/* ", 0.0120 secs]". */
static void read_comma(struct jvm *jvm, struct span *text)
{
	struct span rest = { ++text->at, text->end };
	int64_t duration_ns;

	span_skip_spaces(&rest);
	if (rest.at == text->at || !is_digit(peek(rest)))
		return;
	duration_ns = scan_duration(&rest);
	if (known(duration_ns) && span_take(&rest, "]")) {
		text->at = rest.at;
		record_take_duration(jvm, duration_ns);
		return;
	}
	/* PrintReferenceGC: ", 8 refs". */
	if (known(scan_integer(&rest)) && span_take(&rest, " refs"))
		text->at = rest.at;
}

/* The stamps of inner brackets are many, and are read only when a bracket asks for them. */
static inline bool skip_stamps(struct span *text)
{
	const char *at = text->at, *start = at;
	int64_t seconds;
	size_t digits;

	if (span_length(*text) >= DATE_STAMP_LENGTH + 2 && at[10] == 'T' && at[4] == '-')
		at += DATE_STAMP_LENGTH + (at[DATE_STAMP_LENGTH] == ':' ? 2 : 0);
	if (text->end - at >= 14 && at[digits = eight_byte_number(at, &seconds)] == '.' &&
	    at[digits + 4] == ':' && is_digit(at[digits + 3]) && digits > 0)
		at += digits + strlen(".000: ");
	text->at = at;
	return at != start;
}

static void read_number(struct jvm *jvm, struct span *text)
{
	struct span before = { legacy_of(jvm)->line_start, text->at };
	struct usage usage = { UNKNOWN, UNKNOWN, UNKNOWN };
	bool after_colon = span_ends(before, ": "), has_arrow;

	if (skip_stamps(text))
		return;
	if (!scan_usage(text, &usage)) {
		while (is_digit(peek(*text)) || peek(*text) == '.')
			text->at++;
		return;
	}
	has_arrow = usage.before_bytes != usage.after_bytes ||
		    memchr(before.end, '>', (size_t)(text->at - before.end));
	/* An application, too, may print "5M->3M" into the middle of a record. */
	if (!known(usage.capacity_bytes) ||
	    (!has_arrow && (!span_starts(*text, ", ") || span_ends(before, "->"))))
		return;
	legacy_of(jvm)->signs.only_occupancy = !has_arrow;
	if (!after_colon)
		record_note_dashes(jvm, before.end);
	record_take_sizes(jvm, &usage, after_colon, text);
}

/* PrintPromotionFailure: "(0: promotion failure size = 128)", in words, once for each worker. */
static NOINLINE void read_parenthesis(struct jvm *jvm, struct span *text)
{
	struct pause *pause = &jvm->builder.event.pause;
	struct span rest = { text->at + 1, text->end };
	int64_t words;

	if (rule_apply(&note_index, jvm, text))
		return;
	text->at++;
	scan_integer(&rest);
	span_take(&rest, ": ");
	if (span_take(&rest, "promotion failure size = ") &&
	    (words = scan_integer(&rest)) < MAX_SIZE_BYTES / HEAP_WORD_BYTES)
		pause->failed_promotion_bytes =
			max_known(pause->failed_promotion_bytes, times(words, HEAP_WORD_BYTES));
}

static const bool starts_token[256] = {
	['0'] = 1, ['1'] = 1, ['2'] = 1, ['3'] = 1, ['4'] = 1, ['5'] = 1, ['6'] = 1, ['7'] = 1,
	['8'] = 1, ['9'] = 1, ['['] = 1, [','] = 1, ['('] = 1, ['_'] = 1, ['G'] = 1,
};

static void scan_record(struct jvm *jvm, struct span *text)
{
	while (legacy_of(jvm)->depth > 0) {
		const char *at = text->at, *end = text->end;

		while (at < end && !starts_token[(unsigned char)*at])
			at++;
		text->at = at;
		if (at == end)
			return;
		if (is_digit(*at))
			read_number(jvm, text);
		else if (*at == ',')
			read_comma(jvm, text);
		else if (*at == '[')
			read_bracket(jvm, text);
		else if (*at == '(')
			read_parenthesis(jvm, text);
		else if (span_take(text, "_dc=")) /* "icms_dc=5" */
			jvm->builder.event.pause.marks |= MARK_INCREMENTAL;
		else if (!span_starts(*text, "GC time ") || !rule_apply(&line_index, jvm, text))
			text->at++;
	}
}

static bool scan_between_records(struct jvm *jvm, struct span *text)
{
	struct span skipped;
	bool is_ours = false;

	span_skip_spaces(text);
	if (peek(*text) == '[' || span_empty(*text))
		return !span_empty(*text) && read_bracket(jvm, text);
	skipped = (struct span){ text->at, next_bracket(*text) };
	if (skipped.end < text->end && *skipped.end == ']') {
		skipped.end = span_find_byte((struct span){ skipped.end, text->end }, '[');
		is_ours = report_stray_end(jvm, skipped);
	}
	text->at = skipped.end;
	return (!span_empty(*text) && read_bracket(jvm, text)) || is_ours;
}

/* Messages that begin a line, after their stamps if they have any. */
static bool read_message(struct jvm *jvm, struct span *text)
{
	struct legacy_state *state = legacy_of(jvm);

	if (peek(*text) == '[')
		return false;
	if (span_starts(*text, "Total time") || span_starts(*text, "Application time: ")) {
		jvm_set_time(jvm, &state->line_stamp);
		return rule_apply(&line_index, jvm, text) || jvm->run;
	}
	return rule_apply(&line_index, jvm, text) ||
	       (is_digit(peek(*text)) && read_pacing_total(jvm, *text));
}

static void note_open_record(struct jvm *jvm, struct span line)
{
	struct record_signs *signs = &legacy_of(jvm)->signs;

	if (!signs->has_text)
		excerpt(line, legacy_of(jvm)->record_text);
	signs->has_text = true;
	/* The line ends as a record does, so it was not the end of the file that kept it open. */
	signs->is_damaged = signs->sizes && !signs->inner_record &&
			    jvm->reading->line->ending == LINE_WHOLE &&
			    span_ends(span_trim(line), "secs]");
}

/* After a message a record may go on, and the next JVM's banner may follow a kill. */
static inline bool may_go_on(struct span text)
{
	for (;;) {
		text.at = span_find_any(text, '[', ']', '(');
		if (span_take(&text, "[id: ") && known(scan_integer(&text)) &&
		    span_take(&text, "]"))
			continue;
		if (!span_take(&text, "[0x") && !span_take(&text, "(full "))
			return !span_empty(text);
	}
}

/* The stamped start of a record and its sizes are distinctive. Two safepoints may read alike. */
static inline struct line_key key_of(const struct jvm *jvm, struct span line,
				     struct span after_stamps)
{
	struct stamp stamp = legacy_of(jvm)->line_stamp;
	int64_t position = clock_reading(&jvm->clock, stamp);
	bool is_distinctive = known(position) ? peek(after_stamps) == '['
					      : (span_ends(line, "]") || span_ends(line, "] ")) &&
							span_find_byte(line, '>') < line.end;
	uint64_t hash = hash_line(line);

	return (struct line_key){ (uint32_t)(hash >> 32), position, known(stamp.wall_ns),
				  is_distinctive, (uint32_t)hash };
}

static enum line_result read_line(struct jvm *jvm, struct span *whole)
{
	struct span line = span_copy(whole), text = line;
	bool is_ours, is_chatter, is_alone;

	stamps_begin_line(jvm, &text);
	if (jvm_has_seen(jvm, key_of(jvm, line, text)))
		return LINE_IGNORED;
	is_chatter = peek(text) != '[' && rule_take(&chatter_index, &text);
	is_ours = !is_chatter && read_message(jvm, &text);
	is_alone = (is_chatter || is_ours) && !may_go_on(text);
	if (is_alone && (is_chatter || legacy_of(jvm)->depth == 0))
		return is_ours ? LINE_READ : LINE_IGNORED;
	while (!span_empty(text)) {
		if (legacy_of(jvm)->depth > 0) {
			scan_record(jvm, &text);
			is_ours |= legacy_of(jvm)->depth == 0;
		} else {
			is_ours |= scan_between_records(jvm, &text);
		}
	}
	if (is_ours && legacy_of(jvm)->depth == 0)
		return LINE_READ;
	if (!is_alone && span_length(line) >= SHORTEST_HEADER_LINE && header_read_line(jvm, line))
		return LINE_READ;
	if (jvm->builder.state == BUILDER_OPEN)
		note_open_record(jvm, line);
	if (is_ours || (legacy_of(jvm)->line_has_bracket && span_ends(line, "]")))
		return LINE_READ;
	/* The indented details of a G1 pause. */
	is_chatter |= jvm->builder.state == BUILDER_CLOSED && span_starts(line, "   ");
	return is_chatter ? LINE_IGNORED : LINE_FOREIGN;
}

static struct pause *detail_target(struct jvm *jvm)
{
	return jvm->builder.state == BUILDER_EMPTY ? NULL : &jvm->builder.event.pause;
}

const struct format legacy_format = { sizeof(struct legacy_state), read_line, record_end_run,
				      detail_target };
