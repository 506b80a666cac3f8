/*
 * Bytes of GC logs in, events out. Finds the format from the content and tells runs apart.
 * Functions that return int give 0, or -1 with *err filled; after that only parser_free() is left.
 */
#ifndef GCSIFT_PARSE_PARSER_H
#define GCSIFT_PARSE_PARSER_H

#include "input/unpack.h"
#include "model/sink.h"

struct parser;
struct pieces;

struct parser *parser_new(struct sink *sink);
void parser_free(struct parser *parser);

/* Reads logs, archives, folders and "-", in the order of their content and each event once. */
int parser_read_paths(struct parser *parser, const char *const *paths, size_t count,
		      struct error *err);
/* The same for inputs that were collected beforehand, so that a pipe can be read again. */
int parser_read_pieces(struct parser *parser, const struct pieces *pieces, struct error *err);

/* Takes plain text that arrives over time. A run goes on across files. */
struct unpack_target *parser_target(struct parser *parser);
/* Says that the input is quiet: a pause that only waits for its details is delivered. */
int parser_idle(struct parser *parser, struct error *err);
/* "a Full GC" or "a pause" where the input so far ends inside one in the sink's run, or NULL. */
const char *parser_open_pause(const struct parser *parser, const void *run, int64_t *start_ns);

/* Ends every run. Fails, with the cause, when the input held no GC log. */
int parser_finish(struct parser *parser, struct error *err);

#endif
