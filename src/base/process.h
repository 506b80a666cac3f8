/* Runs another program as a child process, without a shell. */
#ifndef GCSIFT_BASE_PROCESS_H
#define GCSIFT_BASE_PROCESS_H

#include "base/span.h"

struct process_result {
	int status;		      /* as from waitpid() */
	struct span output, messages; /* all of its standard output and standard error */
};

/*
 * Finds arguments[0] on PATH, gives it `input` as a file on standard input, and waits for its end.
 * The arguments end with NULL. Returns 0 whatever its status, or -1 with errno if it could not be
 * run: ENOENT for a program that is not on PATH. Release the result in either case.
 */
int process_run(const char *const *arguments, struct span input, struct process_result *result);
void process_result_release(struct process_result *result);

#endif
