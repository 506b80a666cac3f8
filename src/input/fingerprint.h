/* Knows an input again without reading it, by the names, sizes and times of its files. */
#ifndef GCSIFT_INPUT_FINGERPRINT_H
#define GCSIFT_INPUT_FINGERPRINT_H

#include <stddef.h>
#include <stdint.h>

/*
 * Of the files under the paths, this release, and whatever options bear on the events (NULL for
 * one that is absent). UNKNOWN for a pipe, an input too small to matter, and a file that changed
 * so lately that another change might leave its times as they are.
 */
int64_t fingerprint_of(const char *const *paths, size_t path_count, const char *const *options,
		       size_t option_count);

#endif
