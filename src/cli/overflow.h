/*
 * Standard output that never waits. What a slow reader, such as less, has not yet taken goes to a
 * temporary file, so that a command can let go of the database before it waits for that reader.
 */
#ifndef GCSIFT_CLI_OVERFLOW_H
#define GCSIFT_CLI_OVERFLOW_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

struct overflow {
	FILE *stream; /* to write to */
	int fd;	      /* -1 until the reader first falls behind */
	off_t sent, length;
	bool failed;
	struct error failure;
};

/* The struct must stay where it is. */
void overflow_open(struct overflow *overflow);
/* Waits until the reader has taken the rest. Returns `status`, or -1 if the output failed. */
int overflow_close(struct overflow *overflow, int status, struct error *err);

#endif
