/* What the names of files say about rotation. */
#ifndef GCSIFT_INPUT_ROTATED_NAME_H
#define GCSIFT_INPUT_ROTATED_NAME_H

#include "base/span.h"
#include "model/segment.h"

/* A path taken apart. The spans borrow from it. */
struct rotated_name {
	struct span path, folder, stem;
	int64_t number;	 /* or UNKNOWN */
	bool is_retired; /* it has a number or a date, and the JVM no longer writes to it */
	bool is_current, is_packed, is_pipe;
};

struct rotated_name rotated_name_in(struct span path);

static inline struct rotated_name rotated_name_of(const char *path)
{
	return rotated_name_in(span_of(path));
}

/* "logs/gc.log" of logs/gc.log.3, logs/gc.log.3.current and logs/gc.log-20260301.gz. */
static inline struct span rotation_stem(const char *path)
{
	return rotated_name_of(path).stem;
}

bool same_rotated_set(const char *a, const char *b);
enum nearness rotation_nearness(const struct rotated_name *earlier,
				const struct rotated_name *later);

#endif
