/* The bytes of a log as they arrive: from a file that is rotated or truncated, or from a pipe. */
#ifndef GCSIFT_INPUT_FOLLOW_H
#define GCSIFT_INPUT_FOLLOW_H

#include "input/rotation.h"
#include "input/unpack.h"

/*
 * "-" is standard input. The file need not exist yet. JDK 8's PATH.N.current is followed from one
 * number to the next, whether it is named so or as PATH.
 */
struct tail {
	const char *path;
	struct unpack_target *target;
	int fd;			 /* -1 before the file exists; the owner closes it */
	bool is_pipe, has_ended; /* only a pipe ends */
	struct bookmark bookmark;
};

/* Gives the target some of what has arrived, and never waits. 1: there was some; 0: none; -1. */
int tail_read(struct tail *tail, struct error *err);
/* Reads all of it. A file that has gone or is closed to us is left to show as a gap. */
int unpack_rotated_file(const char *path, struct unpack_target *target, struct error *err);

#endif
