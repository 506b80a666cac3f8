/* Writes a file whole or not at all: under a hidden name beside it, renamed when complete. */
#ifndef GCSIFT_BASE_WHOLE_FILE_H
#define GCSIFT_BASE_WHOLE_FILE_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

struct whole_file {
	FILE *out;	  /* write here; errors surface in whole_file_commit() */
	const char *path; /* borrowed */
	char *target, *temporary;
};

/* Accepts NULL. */
static inline bool names_standard_output(const char *path)
{
	return path && strcmp(path, "-") == 0;
}

/* A link is followed and a file keeps its mode. A stream, or "-", is written directly. */
int whole_file_open(struct whole_file *file, const char *path, struct error *err);
/* Closes the file and puts it in place. After a failure the earlier file is as it was. */
int whole_file_commit(struct whole_file *file, struct error *err);
/* Closes and removes what was written. Harmless after a commit or a failed open. */
void whole_file_discard(struct whole_file *file);

/* All of that, for bytes in memory. */
int whole_file_write(const char *path, const void *bytes, size_t size, struct error *err);

/* A pipe, a device, or a file that is open as standard output or error. These are added to. */
bool whole_file_is_stream(const struct stat *status);

#endif
