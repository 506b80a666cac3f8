/* Reads --from, --to, --jvm-flags and --started-at. */
#ifndef GCSIFT_CLI_WINDOW_OPTIONS_H
#define GCSIFT_CLI_WINDOW_OPTIONS_H

#include "cli/command.h"
#include "model/window.h"

int window_options_read(const struct arguments *arguments, struct window_options *options,
			struct error *err);
/* A filter with those options, or NULL with *err filled. */
struct window_filter *window_filter_of(const struct arguments *arguments, struct sink *next,
				       struct error *err);

#endif
