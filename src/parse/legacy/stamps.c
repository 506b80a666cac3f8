#include "parse/legacy/stamps.h"

#define LONGEST_LIKELY_JUMP_NS (3600 * NS_PER_S)

/* Exactly three decimals, because another thread's stamp may follow at once. */
ALWAYS_INLINE int64_t scan_uptime(struct span *text)
{
	struct span rest = span_copy(text);
	int64_t seconds = scan_integer(&rest);
	const char *at = rest.at;

	if (!known(seconds) || seconds > MAX_UPTIME_NS / NS_PER_S || span_length(rest) < 4 ||
	    (at[0] != '.' && at[0] != ',') || !is_digit(at[1]) || !is_digit(at[2]) ||
	    !is_digit(at[3]))
		return UNKNOWN;
	text->at = at + 4;
	return seconds * NS_PER_S +
	       ((at[1] - '0') * 100 + (at[2] - '0') * 10 + at[3] - '0') * NS_PER_MS;
}

/* Returns where they end. */
ALWAYS_INLINE const char *scan_stamps(struct span rest, struct minute_cache *minute,
				      struct stamp *stamp, int64_t *gc_id)
{
	const char *end = rest.at;

	*stamp = NO_STAMP;
	*gc_id = UNKNOWN;
	while (is_digit(peek(rest)) || peek(rest) == '#') {
		int64_t *part = &stamp->wall_ns, value;

		if (span_take(&rest, "#")) {
			part = gc_id;
			value = scan_integer(&rest);
			value = value <= UINT32_MAX ? value : UNKNOWN;
		} else if (!known(value = scan_date(&rest, minute))) {
			part = &stamp->uptime_ns;
			value = scan_uptime(&rest);
		} else {
			stamp->zone_s = minute->zone_s;
		}
		if (!known(value))
			break;
		*part = value;
		while (span_take(&rest, ": "))
			end = rest.at;
		if (peek(rest) == '[' || span_starts(rest, "Total"))
			end = rest.at;
	}
	return end;
}

void stamps_of_record(struct span record, struct stamp *stamp, int64_t *gc_id)
{
	scan_stamps(record, &(struct minute_cache){ 0 }, stamp, gc_id);
}

void stamps_begin_line(struct jvm *jvm, struct span *text)
{
	struct legacy_state *state = legacy_of(jvm);
	struct span rest = span_copy(text);

	while (is_blank(peek(rest)))
		rest.at++;
	state->indent = (size_t)(rest.at - text->at);
	state->line_start = rest.at;
	state->line_has_bracket = false;
	text->at = state->stamps_end =
		scan_stamps(rest, &jvm->reading->minute, &state->line_stamp, &state->line_gc_id);
}

static struct span take_digits_back(struct span *before)
{
	struct span digits = { before->end, before->end };

	while (digits.at > before->at && is_digit(digits.at[-1]))
		digits.at--;
	before->end = digits.at;
	return digits;
}

static bool take_separator_back(struct span *before)
{
	const char *end = before->end;

	while (span_ends(*before, ": "))
		before->end -= 2;
	return before->end != end;
}

/* A message that ends in a number and lacks its newline lends the uptime its digits. */
static int64_t without_stray_digits(const struct jvm *jvm, struct span digits, int64_t uptime_ns)
{
	int64_t latest_ns = jvm->clock.latest.uptime_ns;

	if (minus(uptime_ns, latest_ns) <= LONGEST_LIKELY_JUMP_NS && known(uptime_ns))
		return uptime_ns;
	for (; known(latest_ns) && is_digit(*digits.at); digits.at++) {
		struct span rest = digits;
		int64_t jump_ns = minus(scan_uptime(&rest), latest_ns);

		if (jump_ns >= -NS_PER_S && jump_ns <= LONGEST_LIKELY_JUMP_NS / 60)
			return latest_ns + jump_ns;
	}
	return uptime_ns;
}

static int64_t take_uptime_back(const struct jvm *jvm, struct span *before)
{
	struct span rest = *before, number, copy;

	if (span_length(take_digits_back(&rest)) != 3 ||
	    !(span_ends(rest, ".") || span_ends(rest, ",")))
		return UNKNOWN;
	rest.end--;
	number = take_digits_back(&rest);
	/* Digits of the stamp before: the decimals of an uptime, or the offset of a date. */
	if (span_length(number) > 3 && span_ends(rest, "."))
		number.at += 3;
	else if (span_length(number) > 4 && (span_ends(rest, "+") || span_ends(rest, "-")))
		number.at += 4;
	if (span_empty(number))
		return UNKNOWN;
	copy = number = (struct span){ number.at, before->end };
	before->end = number.at;
	if (span_ends(*before, ": ") || span_ends(*before, "]") || span_ends(*before, "] "))
		return scan_uptime(&copy);
	return without_stray_digits(jvm, number, scan_uptime(&copy));
}

const struct stamp *stamps_of_bracket(struct jvm *jvm, int64_t *gc_id)
{
	struct legacy_state *state = legacy_of(jvm);
	struct span before = { state->line_start, state->bracket }, rest, digits;
	struct stamp *stamp = &state->bracket_stamp;

	*gc_id = state->bracket == state->stamps_end ? state->line_gc_id : UNKNOWN;
	if (state->bracket == state->stamps_end)
		return &state->line_stamp;
	*stamp = NO_STAMP;
	if (!take_separator_back(&before))
		return stamp;
	rest = before;
	digits = take_digits_back(&rest);
	if (span_ends(rest, "#") && span_length(digits) < 10) {
		*gc_id = scan_integer(&digits);
		before.end = rest.end - 1;
		take_separator_back(&before);
	}
	stamp->uptime_ns = take_uptime_back(jvm, &before);
	take_separator_back(&before);
	if (span_length(before) >= DATE_STAMP_LENGTH) {
		before.at = before.end - DATE_STAMP_LENGTH;
		stamp->wall_ns = scan_date(&before, &jvm->reading->minute);
		stamp->zone_s = known(stamp->wall_ns) ? jvm->reading->minute.zone_s : UNKNOWN;
	}
	return stamp;
}
