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
	struct stamp stamp = { line->stamp.uptime_ns, line->stamp.wall_ns, line->stamp.counter_ns,
			       line->stamp.zone_s };
	int64_t number = scan_integer(&rest), fraction = scan_fraction(&rest);
	bool is_plain = false;

	if (!known(number))
		return false;
	if (span_take(&rest, "s")) {
		stamp.uptime_ns = plus(times(number, NS_PER_S), fraction);
	} else if (span_take(&rest, "ms")) {
		line->has_millis = true;
		if (number >= EPOCH_MS_FROM && number < EPOCH_MS_TO)
			stamp.wall_ns = number * NS_PER_MS;
		else
			stamp.uptime_ns = times(number, NS_PER_MS);
	} else if (span_take(&rest, "ns")) {
		/* timenanos comes before uptimenanos; one alone may be either. */
		if (known(stamp.counter_ns))
			stamp.uptime_ns = known_or(stamp.uptime_ns, number);
		else
			stamp.counter_ns = number;
	} else {
		is_plain = true;
	}
	if (!take_close(&rest) || (is_plain && known(line->numbers[1])))
		return false;
	if (stamp.uptime_ns > MAX_UPTIME_NS)
		stamp.uptime_ns = UNKNOWN;
	if (is_plain)
		line->numbers[known(line->numbers[0])] = number;
	/* Of two uptimes keep the first: rounding must not differ with the choice of decorators. */
	stamp.uptime_ns = known_or(line->stamp.uptime_ns, stamp.uptime_ns);
	line->stamp = stamp;
	text->at = rest.at;
	return true;
}

static inline bool take_level(struct span *text, struct unified_line *line)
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

static inline enum tag_set classify_tags(struct span tags)
{
	if (span_take(&tags, "gc")) {
		if (span_empty(tags) || *tags.at == ' ')
			return TAGS_GC;
		if (*tags.at == ',')
			return span_starts(tags, ",stats") ? TAGS_GC_STATS : TAGS_GC_MORE;
	} else if (span_take(&tags, "safepoint") && span_empty(span_trim(tags))) {
		return TAGS_GC_MORE;
	}
	return TAGS_OTHER;
}

static bool is_tag_list(struct span word)
{
	for (; !span_empty(word); word.at++)
		if ((*word.at < 'a' || *word.at > 'z') && !is_digit(*word.at) && *word.at != ',')
			return false;
	return true;
}

/* A word before the level is the host; one after it, or one of ours, is the tags. */
ALWAYS_INLINE bool take_word(struct span *text, struct unified_line *line, bool after_level)
{
	const char *close = memchr(text->at, ']', span_length(*text));
	struct span word = { text->at, close };

	if (!close || line->tags != TAGS_ABSENT)
		return false;
	text->at = close + 1;
	line->tags = classify_tags(word);
	if (line->tags != TAGS_OTHER)
		return true;
	if (after_level || span_empty(span_trim(word)) || !span_empty(line->host) ||
	    known(line->numbers[0]) || memchr(word.at, ',', span_length(word)))
		return is_tag_list(span_trim(word));
	line->tags = TAGS_ABSENT;
	line->host = span_trim(word);
	return !span_find(line->host, " ") && !span_find(line->host, ":");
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

/* Returns where they end, or NULL. */
static const char *take_decorators(struct splitter *splitter, struct span text)
{
	struct unified_line *line = &splitter->line;
	const char *start = text.at, *start_end = start;
	bool after_level = false;

	*line = (struct unified_line){ .stamp = NO_STAMP,
				       .host = { start, start },
				       .numbers = { UNKNOWN, UNKNOWN },
				       .is_decorated = peek(text) == '[' };
	splitter->start_length = 0;
	while (span_take(&text, "[")) {
		if (is_digit(peek(text)) && (take_date(&text, &splitter->minute, line) ||
					     take_clock_or_number(&text, line)))
			continue;
		if (!after_level && take_level(&text, line)) {
			after_level = true;
			start_end = text.at;
		} else if (!take_word(&text, line, after_level)) {
			return NULL;
		}
	}
	/* Only a level shows that all but the tags has been read. */
	if (after_level && (size_t)(start_end - start) <= sizeof splitter->start &&
	    line->host.end <= start_end) {
		splitter->start_length = (size_t)(start_end - start);
		memcpy(splitter->start, start, splitter->start_length);
		line->host = (struct span){ splitter->start + (line->host.at - start),
					    splitter->start + (line->host.end - start) };
	}
	return text.at;
}

static inline bool take_repeated_decorators(struct splitter *splitter, struct span *text)
{
	size_t length = splitter->start_length;
	struct span rest = span_copy(text);

	if (length == 0 || span_length(rest) < length ||
	    !same_bytes(rest.at, splitter->start, length))
		return false;
	rest.at += length;
	splitter->line.tags = TAGS_ABSENT;
	if (span_take(&rest, "[") && !take_word(&rest, &splitter->line, true))
		return false;
	text->at = rest.at;
	return true;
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

const struct unified_line *unified_split(struct splitter *splitter, struct span text)
{
	struct unified_line *line = &splitter->line;
	bool repeats = take_repeated_decorators(splitter, &text);
	int64_t gc_id;

	if (!repeats)
		text.at = take_decorators(splitter, text);
	if (!text.at || (line->is_decorated && !span_take(&text, " ") && !span_empty(text))) {
		splitter->start_length = 0;
		return NULL;
	}
	gc_id = take_gc_id(&text);
	line->repeats_start = repeats && gc_id == line->gc_id && known(gc_id);
	line->gc_id = gc_id;
	line->message = span_copy(&text);
	return line;
}
