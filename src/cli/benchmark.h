/* Runs the user's command under further JVM flags, and reads the logs of its JVMs. */
#ifndef GCSIFT_CLI_BENCHMARK_H
#define GCSIFT_CLI_BENCHMARK_H

#include "cli/progress.h"
#include "study/trial.h"

struct benchmark {
	const char *const *command;	   /* ends with NULL */
	char *folder;			   /* holds the files of the latest run */
	char *java_options, *tool_options; /* the user's own, or NULL */
	enum log_format format;		   /* that all the JVMs write, or else unknown */
	int input, output; /* standard input if that is a file; and a file without a name */
	int64_t input_start;
	int stop_signal; /* that asked us to stop, or 0 */
	struct progress progress;
};

/* From here on a signal to stop only sets stop_signal. Close it in either case. */
int benchmark_open(struct benchmark *benchmark, const char *const *command, struct error *err);
/* Removes its files. */
void benchmark_close(struct benchmark *benchmark);

/*
 * No process of the run outlives the call. The title shows on a terminal meanwhile. Release the
 * execution in either case; it says nothing once there is a stop_signal.
 */
int benchmark_run(struct benchmark *benchmark, const char *flags, double limit_ms,
		  const char *title, struct execution *execution, struct error *err);
/* Sends the sink the log of a JVM of the latest run, with its flags. */
int benchmark_read(const struct started_jvm *jvm, struct sink *sink, struct error *err);
/* Says the last lines that the latest run printed. */
void benchmark_show_output(const struct benchmark *benchmark);

#endif
