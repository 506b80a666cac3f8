/* Blocks of bytes set aside: the first few megabytes in memory, the rest in a temporary file. */
#ifndef GCSIFT_BASE_SPOOL_H
#define GCSIFT_BASE_SPOOL_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct block {
	int64_t offset;
	size_t length;
};

/* Starts zeroed. The first failure sticks. */
struct spool {
	char *memory;
	int fd;
	bool has_file, failed;
	int64_t length;
	struct error failure;
};

struct block spool_put(struct spool *spool, const char *bytes, size_t length);
/* Of any bytes that were put. False after a failure. */
bool spool_get(struct spool *spool, struct block block, char *bytes);
int spool_status(const struct spool *spool, struct error *err);
void spool_release(struct spool *spool);

#endif
