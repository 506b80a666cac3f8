/* Where a command's events come from: logs or the store, narrowed and completed by options. */
#ifndef GCSIFT_CLI_SOURCE_H
#define GCSIFT_CLI_SOURCE_H

#include "cli/command.h"
#include "cli/typed_time.h"
#include "store/runs.h"

/* --db, the options that choose among its runs, --from and --to. */
extern const struct command_option source_options[];
/* --jvm-flags, --started-at and --work. */
extern const struct command_option context_options[];

/* Sends the sink the runs of the operands (none: standard input), or those that --db selects. */
int source_read(const struct arguments *arguments, struct sink *sink, struct error *err);
/*
 * The same in window->mode, and sets window->from and ->to to what the options came to.
 * WINDOW_EVERY_RUN fails for a run that lacks the window's clock.
 */
int source_read_as(const struct arguments *arguments, struct window_options *window,
		   struct sink *sink, struct error *err);
/* Sends the whole input, once *bound says what the time comes to. That holds during the call. */
int source_read_at(const struct arguments *arguments, const struct typed_time *time,
		   struct time_bound *bound, struct sink *sink, struct error *err);

/* The parts of source_read(), for commands that work on the store itself. */
/* Refuses logs together with --db, and a choice of runs without it. */
int source_check(const struct arguments *arguments, const char *const *inputs, size_t count,
		 struct error *err);
/* Refuses to wait for a log to be typed in. */
int source_check_terminal(size_t input_count, struct error *err);
/*
 * The stored runs if there is a selection, and else the inputs, through the window. Without a
 * store, it opens that of --db.
 */
int source_read_from(const struct arguments *arguments, struct store *store,
		     const struct selection *selection, const char *const *inputs, size_t count,
		     struct window_options *window, struct sink *sink, struct error *err);
/* A filter that adds what the context options say, or NULL with *err filled. */
struct window_filter *window_filter_of(const struct arguments *arguments, struct sink *next,
				       struct error *err);
/* Logs only, as they are. */
int source_read_logs(const char *const *inputs, size_t count, struct sink *sink, struct error *err);

#endif
