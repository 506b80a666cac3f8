/* One line of a unified log, split into its decorators and message. */
#ifndef GCSIFT_PARSE_UNIFIED_READER_H
#define GCSIFT_PARSE_UNIFIED_READER_H

#include "parse/unified/state.h"

extern const struct format unified_format;

/* Whether the line, by itself, shows that a JVM wrote it about GC. */
bool unified_is_proof(const struct unified_line *line);

/* Whether its message begins like one that is read. */
bool unified_is_listed(const struct unified_line *line);

/* Comes before read_line(), unless the line has the clocks and the id of the one before. It may end
 * the run. */
void unified_read_clocks(struct jvm *jvm, const struct unified_line *line);

#endif
