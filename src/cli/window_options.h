/* Reads --from, --to, --jvm-flags and --started-at. */
#ifndef GCSIFT_CLI_WINDOW_OPTIONS_H
#define GCSIFT_CLI_WINDOW_OPTIONS_H

#include "cli/command.h"
#include "cli/typed_time.h"

int window_times_read(const struct arguments *arguments, struct typed_time *from,
		      struct typed_time *to, struct error *err);
/* A window that depends on the log is left open, for typed_window_resolve(). */
int window_options_read(const struct arguments *arguments, struct window_options *options,
			struct error *err);
/* A filter with those options, or NULL with *err filled. */
struct window_filter *window_filter_of(const struct arguments *arguments, struct sink *next,
				       struct error *err);

#endif
