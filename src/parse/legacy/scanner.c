#include "parse/legacy/scanner.h"

#include "parse/common_lines.h"
#include "parse/legacy/header.h"
#include "parse/legacy/leaves.h"
#include "parse/legacy/openers.h"
#include "parse/legacy/record.h"
#include "parse/legacy/stamps.h"

/* Far enough from MAX_BRACKET_DEPTH that an application's stray brackets cannot reach it. */
#define MAX_UNKNOWN_DEPTH 8
#define SHORTEST_HEADER_LINE 40

static struct rule_index bracket_index = { { opener_rules, leaf_rules } };
static struct rule_index note_index = { { note_rules } };
static struct rule_index line_index = { { common_rules, heap_summary_rules, legacy_header_rules } };

/* The end of a record without its beginning is expected only at the head of a log. */
static bool report_stray_end(struct jvm *jvm, struct span text)
{
	const char *end = span_length(text) > 8 ? span_find(text, " secs]") : NULL;

	if (!end || !span_find((struct span){ text.at, end }, ", ") || span_find(text, "real="))
		return false;
	if (jvm->pause_count > 0 || jvm->draft.state == DRAFT_CLOSED)
		jvm_unread_line(jvm);
	return true;
}

/* An unknown bracket that stays open must keep its duration from passing for the record's. */
static void skip_unknown_bracket(struct jvm *jvm, struct span *text)
{
	struct legacy_state *state = &jvm->legacy;
	struct span inside = { text->at, text->at };

	while (inside.end < text->end && *inside.end != ']' && *inside.end != '[')
		inside.end++;
	if (inside.end < text->end && *inside.end == ']') {
		text->at = ++inside.end;
		if (state->depth == 0 && span_ends(inside, " secs]") && span_find(inside, "->"))
			jvm_unread_line(jvm);
	} else if (state->depth > 0 && state->depth < MAX_UNKNOWN_DEPTH &&
		   is_letter(peek(inside)) &&
		   state->frames[state->depth - 1].kind != FRAME_LISTING) {
		record_push(jvm, (struct frame){ FRAME_UNKNOWN });
	}
}

static bool read_bracket(struct jvm *jvm, struct span *text)
{
	jvm->legacy.bracket = text->at++;
	if (rule_apply(&bracket_index, jvm, text))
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
		*text = rest;
		record_take_duration(jvm, duration_ns);
	}
}

static void read_number(struct jvm *jvm, struct span *text)
{
	struct span before = { jvm->legacy.line_start, text->at };
	struct usage usage = { UNKNOWN, UNKNOWN, UNKNOWN };

	if (span_length(*text) > DATE_STAMP_LENGTH && text->at[10] == 'T' && text->at[4] == '-') {
		text->at += DATE_STAMP_LENGTH;
	} else if (scan_usage(text, &usage)) {
		bool has_arrow = usage.before_bytes != usage.after_bytes ||
				 memchr(before.end, '>', (size_t)(text->at - before.end));

		if (!has_arrow && !span_starts(*text, ", "))
			return;
		jvm->legacy.signs.only_occupancy = !has_arrow;
		record_note_dashes(jvm, before.end);
		record_take_sizes(jvm, usage, span_ends(before, ": "), text);
	} else {
		while (is_digit(peek(*text)) || peek(*text) == '.')
			text->at++;
	}
}

/* PrintPromotionFailure: "(0: promotion failure size = 128)", in words, once for each worker. */
static void read_parenthesis(struct jvm *jvm, struct span *text)
{
	struct pause *pause = &jvm->draft.event.pause;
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
			larger(pause->failed_promotion_bytes, times(words, HEAP_WORD_BYTES));
}

static void scan_record(struct jvm *jvm, struct span *text)
{
	while (!span_empty(*text) && jvm->legacy.depth > 0) {
		char byte = *text->at;

		if (is_digit(byte))
			read_number(jvm, text);
		else if (byte == '[')
			read_bracket(jvm, text);
		else if (byte == ',')
			read_comma(jvm, text);
		else if (byte == '(')
			read_parenthesis(jvm, text);
		else if (byte == 'i' && span_take(text, "icms_dc="))
			jvm->draft.event.pause.marks |= MARK_INCREMENTAL;
		else if (byte != 'G' || !span_starts(*text, "GC time ") ||
			 !rule_apply(&line_index, jvm, text))
			text->at++;
	}
}

static bool scan_between_records(struct jvm *jvm, struct span *text)
{
	const char *bracket =
		peek(*text) == '[' ? text->at : memchr(text->at, '[', span_length(*text));
	struct span skipped = { text->at, bracket ? bracket : text->end };
	bool is_ours = report_stray_end(jvm, skipped);

	text->at = skipped.end;
	return (bracket && read_bracket(jvm, text)) || is_ours;
}

/* Messages that begin a line, after their stamps if they have any. */
static bool read_message(struct jvm *jvm, struct span *text)
{
	struct legacy_state *state = &jvm->legacy;

	while (is_blank(peek(*text)))
		text->at++;
	if (peek(*text) == '[')
		return false;
	if (span_starts(*text, "Total time") || span_starts(*text, "Application time: ")) {
		jvm_set_time(jvm, state->line_stamp);
		return rule_apply(&line_index, jvm, text) || jvm->run;
	}
	return rule_apply(&line_index, jvm, text) ||
	       (is_digit(peek(*text)) && read_pacing_total(jvm, *text));
}

static void note_open_record(struct jvm *jvm, struct span line)
{
	struct record_signs *signs = &jvm->legacy.signs;

	if (!signs->has_text)
		excerpt(line, jvm->legacy.record_text);
	signs->has_text = true;
	/* The line ends as a record does, so it was not the end of the file that kept it open. */
	signs->is_damaged = signs->sizes && !signs->inner_record &&
			    jvm->reading->line->ending == LINE_WHOLE &&
			    span_ends(span_trim(line), "secs]");
}

bool legacy_read_line(struct jvm *jvm, struct span text)
{
	struct span line = text;
	bool is_ours;

	stamps_begin_line(jvm, &text);
	is_ours = read_message(jvm, &text);
	while (!span_empty(text)) {
		if (jvm->legacy.depth > 0) {
			scan_record(jvm, &text);
			is_ours |= jvm->legacy.depth == 0;
		} else {
			is_ours |= scan_between_records(jvm, &text);
		}
	}
	if (is_ours && jvm->legacy.depth == 0)
		return true;
	if (span_length(line) >= SHORTEST_HEADER_LINE && header_read_line(jvm, line))
		return true;
	if (jvm->draft.state == DRAFT_OPEN)
		note_open_record(jvm, line);
	/* The indented details of a G1 pause. */
	return is_ours || (jvm->draft.state == DRAFT_CLOSED && span_starts(line, "   "));
}
