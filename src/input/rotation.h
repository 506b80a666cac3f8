/* Where a log's bytes went when it was rotated. */
#ifndef GCSIFT_INPUT_ROTATION_H
#define GCSIFT_INPUT_ROTATION_H

#include "base/span.h"

#include <sys/types.h>

/* How far a file has been read, and the bytes just before that point. Starts zeroed. */
struct bookmark {
	int64_t offset;
	char bytes[256];
	size_t length;
};

void bookmark_advance(struct bookmark *bookmark, struct span bytes);
/* False once the file was truncated, even if it has grown past the mark again. */
bool bookmark_holds(const struct bookmark *bookmark, int fd);

/* Files of one rotated set, oldest first. */
struct siblings {
	struct sibling {
		char *path;
		ino_t inode;
		int64_t changed_ns;
	} * items;
	size_t count, capacity;
};

void siblings_release(struct siblings *siblings);

/* The file that is being written: the path, or JDK 8's newest PATH.N.current. The caller frees it.
 */
char *rotation_live_file(const char *path);
/* Whether the file is packed, or is a rotated part of another of these logs. */
bool rotation_has_retired(const char *path, const char *const *logs, size_t count);
/* Those that were written after one open file and before another. */
struct siblings rotation_files_between(const char *path, int old_fd, int new_fd);
/* The other files of its set that lie beside the path. */
struct siblings rotation_siblings(const char *path);
/* Opens the rotated file in which the bookmark holds, or returns -1. */
int rotation_open_copy(const char *path, const struct bookmark *bookmark);

#endif
