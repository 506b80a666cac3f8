/* Feeds a sink from logs as they grow, for `watch` and `ingest --follow`. */
#ifndef GCSIFT_CLI_FOLLOW_H
#define GCSIFT_CLI_FOLLOW_H

#include "model/sink.h"

#include <stdbool.h>

struct following;

/* From now on SIGINT, SIGTERM and SIGHUP end the following. A later one ends the program. */
void following_catch_signals(void);
/* Picks the operands that a JVM may still write; none means "-". The caller frees *paths. */
int following_choose(const char *const *operands, size_t operand_count, const char ***paths,
		     size_t *count, struct error *err);

/* Borrows the paths. */
struct following *following_new(const char *const *paths, size_t count, struct sink *sink);
void following_free(struct following *following);

/* Reads the files that each log has rotated into, oldest first. */
int following_read_rotated(struct following *following, struct error *err);
/* Reads to the present end of the files. */
int following_catch_up(struct following *following, struct error *err);
/* Reads, after a moment if need be. Returns 1 to go on; 0 after a signal, or once every pipe has
 * ended. */
int following_step(struct following *following, struct error *err);
/* Reads the rest, and ends the runs. Where `may_be_empty`, a log without a run is no error. */
int following_finish(struct following *following, bool may_be_empty, struct error *err);

/* As parser_open_pause(). */
const char *following_open_pause(const struct following *following, const void *run,
				 int64_t *start_ns);

#endif
