/*
 * Standard output that never waits. What a slow reader, such as less, has not yet taken goes to a
 * spool, so that a command can let go of the database before it waits for that reader.
 */
#ifndef GCSIFT_CLI_OVERFLOW_H
#define GCSIFT_CLI_OVERFLOW_H

#include "base/spool.h"

#include <stdio.h>

struct overflow {
	FILE *stream; /* to write to */
	struct spool backlog;
	int64_t sent; /* of the backlog */
	bool failed;
	struct error failure;
};

/* The struct must stay where it is. */
void overflow_open(struct overflow *overflow);
/* Waits until the reader has taken the rest. Returns `status`, or -1 if the output failed. */
int overflow_close(struct overflow *overflow, int status, struct error *err);

#endif
