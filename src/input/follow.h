/* The bytes of a log as they arrive: from a file that is rotated or truncated, or from a pipe. */
#ifndef GCSIFT_INPUT_FOLLOW_H
#define GCSIFT_INPUT_FOLLOW_H

#include "input/unpack.h"

struct tail;

/*
 * "-" is standard input. The file need not exist yet. JDK 8's PATH.N.current is followed from one
 * number to the next, whether it is named so or as PATH.
 */
struct tail *tail_new(const char *path, struct unpack_target *target);
void tail_free(struct tail *tail);

/* Gives the target some of what has arrived, and never waits. 1: there was some; 0: none; -1. */
int tail_read(struct tail *tail, struct error *err);
/* Ends the file, even in the middle of a line. */
int tail_finish(struct tail *tail, struct error *err);

bool tail_has_opened(const struct tail *tail);
/* Only a pipe ends. */
bool tail_has_ended(const struct tail *tail);
/* What poll() should watch, or -1 for a file. */
int tail_pipe(const struct tail *tail);

#endif
