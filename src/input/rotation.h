/* Where a log's bytes went when it was rotated. */
#ifndef GCSIFT_INPUT_ROTATION_H
#define GCSIFT_INPUT_ROTATION_H

#include "base/span.h"

#include <stdint.h>

/* How far a file has been read, and the bytes just before that point. Starts zeroed. */
struct bookmark {
	int64_t offset;
	char bytes[256];
	size_t length;
};

void bookmark_advance(struct bookmark *bookmark, struct span bytes);
/* False once the file was truncated, even if it has grown past the mark again. */
bool bookmark_holds(const struct bookmark *bookmark, int fd);

/* Starts zeroed, and owns its strings. */
struct paths {
	char **items;
	size_t count, capacity;
};

void paths_release(struct paths *paths);

/* The file that is being written: the path, or JDK 8's newest PATH.N.current. The caller frees it.
 */
char *rotation_live_file(const char *path);
/* Whether the file is packed, or is a rotated part of another of these logs. */
bool rotation_has_retired(const char *path, const char *const *logs, size_t count);
/* The rotated files that were written after one open file and before another, oldest first. */
void rotation_files_between(const char *path, int old_fd, int new_fd, struct paths *between);
/* Adds the other files of its rotated set that lie beside the path, oldest first. */
void rotation_siblings(const char *path, struct paths *others);
/* Opens the rotated file in which the bookmark holds, or returns -1. */
int rotation_open_copy(const char *path, const struct bookmark *bookmark);

#endif
