/* One line of a unified log, split into its decorators and message. */
#ifndef GCSIFT_PARSE_UNIFIED_READER_H
#define GCSIFT_PARSE_UNIFIED_READER_H

#include "base/hash.h"
#include "parse/unified/state.h"

extern const struct format unified_format;

/* Whether the line, by itself, shows that a JVM wrote it about GC. */
bool unified_is_proof(const struct unified_line *line);

/* Whether its message begins like one that is read. */
bool unified_is_listed(const struct unified_line *line);

/* Whether it names the collector to a JVM that has started already. */
bool unified_announces_again(const struct jvm *jvm, const struct unified_line *line);

/* The duration or the last figure of a message tells it from others with the same stamp. */
static inline struct line_key unified_key(const struct unified_line *line)
{
	size_t length = span_length(line->message);
	uint64_t hash = (uint64_t)line->stamp.wall_ns + length;
	int64_t position = line->stamp.uptime_ns;

	if (!known(position))
		position = known_or(line->stamp.counter_ns,
				    known_or(line->stamp.wall_ns, line->gc_id));
	if (length >= 16)
		hash += hash_number(0, load_eight(line->message.end - 16)) ^
			load_eight(line->message.end - 8);
	hash = (hash * HASH_FACTOR ^ (uint64_t)position) * HASH_FACTOR;
	return (struct line_key){ (uint32_t)(hash >> 32), position, known(line->stamp.wall_ns) };
}

/* Comes before read_line(), unless the line has the clocks and the id of the one before. It may end
 * the run. */
void unified_read_clocks(struct jvm *jvm, const struct unified_line *line);

#endif
