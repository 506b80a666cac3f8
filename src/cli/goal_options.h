/* --goal and --memory-limit. */
#ifndef GCSIFT_CLI_GOAL_OPTIONS_H
#define GCSIFT_CLI_GOAL_OPTIONS_H

#include "advice/advice.h"
#include "cli/command.h"

extern const struct command_option goal_options[];

int goal_options_read(const struct arguments *arguments, struct advice_request *request,
		      struct error *err);

#endif
