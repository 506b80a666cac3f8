#include "parse/unified/decorators.h"

/* Milliseconds since 1970 pass this in 1985, and an uptime after 15 years. */
#define EPOCH_MS_FROM INT64_C(500000000000)
#define EPOCH_MS_TO INT64_C(7000000000000)

/* Decorators are padded to the widest so far. */
static inline bool take_close(struct span *text)
{
	span_skip_spaces(text);
	return span_take(text, "]");
}

ALWAYS_INLINE bool take_clock_or_number(struct span *text, struct unified_line *line)
{
	struct span rest = span_copy(text);
	struct stamp *stamp = &line->stamp;
	int64_t number = scan_integer(&rest), fraction = scan_fraction(&rest);
	int64_t uptime_ns = UNKNOWN;
	int64_t unit_ns = span_take(&rest, "s")	   ? NS_PER_S
			  : span_take(&rest, "ms") ? NS_PER_MS
						   : span_take(&rest, "ns");

	if (!known(number) || !take_close(&rest) || (!unit_ns && known(line->numbers[1])))
		return false;
	line->has_millis |= unit_ns == NS_PER_MS;
	if (unit_ns == NS_PER_S)
		uptime_ns = plus(times(number, NS_PER_S), fraction);
	else if (!unit_ns)
		line->numbers[known(line->numbers[0])] = number;
	else if (unit_ns == NS_PER_MS && number >= EPOCH_MS_FROM && number < EPOCH_MS_TO)
		stamp->wall_ns = number * NS_PER_MS;
	else if (unit_ns == 1 && !known(stamp->counter_ns))
		stamp->counter_ns = number; /* timenanos comes first; one alone may be either */
	else
		uptime_ns = times(number, unit_ns);
	/* Of two uptimes keep the first: rounding must not differ with the choice of decorators. */
	if (!known(stamp->uptime_ns) && uptime_ns <= MAX_UPTIME_NS)
		stamp->uptime_ns = uptime_ns;
	text->at = rest.at;
	return true;
}

ALWAYS_INLINE bool take_level(struct span *text, struct unified_line *line)
{
	struct span rest = span_copy(text);
	bool is_fine = false;

	if (!span_take(&rest, "info") &&
	    !(is_fine = span_take(&rest, "debug") || span_take(&rest, "trace")) &&
	    !span_take(&rest, "warning") && !span_take(&rest, "error"))
		return false;
	if (!take_close(&rest))
		return false;
	line->is_fine = is_fine;
	line->has_level = true;
	text->at = rest.at;
	return true;
}

static bool is_tag_list(struct span word)
{
	for (; !span_empty(word); word.at++)
		if ((*word.at < 'a' || *word.at > 'z') && !is_digit(*word.at) && *word.at != ',')
			return false;
	return true;
}

/* A word before the level is the host; one after it, or one of ours, is the tags. */
ALWAYS_INLINE bool take_word(struct span *text, struct unified_line *line, struct span *tags)
{
	struct span word = { text->at, span_find_byte(*text, ']') };

	if (word.end == text->end)
		return false;
	text->at = word.end + 1;
	*tags = word;
	line->tags = classify_tags(word);
	if (line->tags != TAGS_OTHER)
		return true;
	if (line->has_level || span_empty(span_trim(word)) || !span_empty(line->host) ||
	    known(line->numbers[0]) || memchr(word.at, ',', span_length(word)))
		return is_tag_list(span_trim(word));
	line->tags = TAGS_ABSENT;
	line->host = span_trim(word);
	return span_find_any(line->host, ' ', ':', ':') == line->host.end;
}

static inline bool take_date(struct span *text, struct minute_cache *minute,
			     struct unified_line *line)
{
	struct span rest = span_copy(text);
	int64_t wall_ns = scan_date(&rest, minute);

	if (!known(wall_ns) || !take_close(&rest))
		return false;
	line->stamp.wall_ns = wall_ns;
	/* With both decorators, `time` comes before `utctime`. */
	line->stamp.zone_s = known_or(line->stamp.zone_s, minute->zone_s);
	text->at = rest.at;
	return true;
}

/* Returns where the clocks, the host and the numbers end, or NULL if these are no decorators. */
ALWAYS_INLINE const char *take_decorators(struct splitter *splitter, struct span *text,
					  struct span *tags)
{
	struct unified_line *line = &splitter->line;
	const char *start_end = text->at;

	line->has_level = line->is_fine = false;
	line->tags = TAGS_ABSENT;
	while (line->tags == TAGS_ABSENT && span_take(text, "[")) {
		if (!line->has_level && take_level(text, line))
			continue;
		if ((line->has_level || !is_digit(peek(*text)) ||
		     (!take_date(text, &splitter->minute, line) &&
		      !take_clock_or_number(text, line))) &&
		    !take_word(text, line, tags))
			return NULL;
		if (line->tags == TAGS_ABSENT)
			start_end = text->at;
	}
	return !line->is_decorated || span_take(text, " ") || span_empty(*text) ? start_end : NULL;
}

static inline int64_t take_gc_id(struct span *message)
{
	struct span rest = span_copy(message);
	int64_t gc_id = span_take(&rest, "GC(") ? scan_integer(&rest) : UNKNOWN;

	if (!known(gc_id) || gc_id > UINT32_MAX || !span_take(&rest, ")"))
		return UNKNOWN;
	span_take(&rest, " ");
	message->at = rest.at;
	return gc_id;
}

static inline void keep_head(struct splitter *splitter, struct span head, const char *start_end,
			     struct span tags)
{
	struct unified_line *line = &splitter->line;

	if (span_length(head) > sizeof splitter->head)
		return;
	memcpy(splitter->head, head.at, span_length(head));
	if (line->host.at > head.at && line->host.at < head.end)
		line->host = (struct span){ splitter->head + (line->host.at - head.at),
					    splitter->head + (line->host.end - head.at) };
	splitter->start_length = (size_t)(start_end - head.at);
	splitter->tags_at = (size_t)(tags.at - head.at);
	splitter->tags_end = (size_t)(tags.end - head.at);
	if (known(line->gc_id) ? line->tags != TAGS_ABSENT : line->tags == TAGS_GC_STATS)
		splitter->head_length = span_length(head);
}

/* Field by field: a blank of this size starts with a slow block fill. */
static inline void forget_start(struct unified_line *line, struct span text)
{
	line->stamp = NO_STAMP;
	line->host = (struct span){ text.at, text.at };
	line->numbers[0] = line->numbers[1] = UNKNOWN;
	line->has_millis = false;
	line->is_decorated = peek(text) == '[';
}

const struct unified_line *unified_split_anew(struct splitter *splitter, struct span text)
{
	struct unified_line *line = &splitter->line;
	struct span head = text, tags = text;
	size_t kept = splitter->start_length;
	bool had_level = line->has_level, had_tags = line->tags != TAGS_ABSENT;
	bool repeats =
		kept > 0 && span_length(text) >= kept && same_bytes(text.at, splitter->head, kept);
	const char *start_end;
	int64_t gc_id;

	if (repeats)
		text.at += kept;
	else
		forget_start(line, text);
	splitter->start_length = splitter->head_length = 0;
	start_end = take_decorators(splitter, &text, &tags);
	if (!start_end)
		return NULL;
	gc_id = take_gc_id(&text);
	line->repeats_start = repeats && start_end == head.at + kept && known(gc_id) &&
			      gc_id == line->gc_id && had_level == line->has_level &&
			      had_tags == (line->tags != TAGS_ABSENT);
	line->gc_id = gc_id;
	line->message = span_copy(&text);
	if (line->is_decorated)
		keep_head(splitter, (struct span){ head.at, text.at }, start_end, tags);
	return line;
}
