/* Runs another program as a child process, without a shell. */
#ifndef GCSIFT_BASE_PROCESS_H
#define GCSIFT_BASE_PROCESS_H

#include "base/span.h"

#include <sys/types.h>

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

/*
 * Starts it without our terminal, so that Ctrl-C does not reach it, and without our environment. It
 * ends with this process, or after that many seconds unless 0. Returns its pid, or -1 with errno.
 */
pid_t process_start_apart(const char *const *arguments, const int *streams, unsigned seconds);
/* The same with an environment. */
pid_t process_start_with(const char *const *arguments, char *const *environment, const int *streams,
			 unsigned seconds);
/* As process_run(), started by process_start_apart(). */
int process_run_apart(const char *const *arguments, unsigned seconds,
		      struct process_result *result);

#endif
