/*
 * Runs another program, found on PATH, without a shell and without our terminal. It ends with this
 * process, or after `seconds` unless that is 0. The arguments and the environment end with NULL.
 */
#ifndef GCSIFT_BASE_PROCESS_H
#define GCSIFT_BASE_PROCESS_H

#include "base/span.h"

#include <unistd.h>

#define NO_ENVIRONMENT ((char *const[]){ NULL })

struct process_result {
	int status;		      /* as from waitpid() */
	struct span output, messages; /* all of its standard output and standard error */
};

/* With these three standard streams. Returns its pid, or -1 with errno: ENOENT if not on PATH. */
pid_t process_start(const char *const *arguments, char *const *environment, const int *streams,
		    unsigned seconds);
/*
 * Gives it `input` as a file on standard input, and waits for its end. Returns 0 whatever its
 * status, or -1 with errno if it could not be run. Release the result in either case.
 */
int process_run(const char *const *arguments, char *const *environment, struct span input,
		unsigned seconds, struct process_result *result);
void process_result_release(struct process_result *result);

#endif
