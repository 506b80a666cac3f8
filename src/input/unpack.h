/* Reads a file or a pipe through libarchive, down to the plain files in it. */
#ifndef GCSIFT_INPUT_UNPACK_H
#define GCSIFT_INPUT_UNPACK_H

#include "base/error.h"
#include "base/span.h"

#define MAX_ARCHIVE_DEPTH 4
/* Above what one gzip can reach, so that a compressed hole of NULs passes. */
#define MAX_EXPANSION 2000

/*
 * The first member of its owner. Each function returns 0, -1 with *err filled, or 1 to end the
 * reading early, which is no failure. unpack_file() can do without begin() and end().
 */
struct unpack_target {
	/* is_member: the file lay in a zip or tar, and more may follow. */
	int (*begin)(struct unpack_target *target, const char *name, bool is_member,
		     struct error *err);
	int (*take)(struct unpack_target *target, struct span bytes, struct error *err);
	int (*end)(struct unpack_target *target, struct error *err);
};

/* Reads on from where the descriptor stands. Returns what the target last returned, or -1. */
int unpack_file(int fd, const char *name, struct unpack_target *target, struct error *err);

#endif
