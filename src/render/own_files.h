/* Tells the files that gcsift wrote, in any release, from those that output must not replace. */
#ifndef GCSIFT_RENDER_OWN_FILES_H
#define GCSIFT_RENDER_OWN_FILES_H

#include "base/error.h"

#include <stdbool.h>

/* The files of every release begin so. */
#define JUNIT_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gcsift check\""

/* Whether the path leads to a page, a JUnit file or a summary.json of gcsift's. */
bool is_own_file(const char *path);

/*
 * Passes if writing there loses nothing: the path is new, a stream, an empty file or gcsift's own.
 * With `force` any file passes. A folder never does.
 */
int check_replaceable(const char *path, bool force, struct error *err);

#endif
