#include "cli/goal_options.h"

#include <string.h>

const struct command_option goal_options[] = {
	{ "goal", "GOAL", "throughput (the default), latency or footprint" },
	{ "memory-limit", "SIZE", "the memory of the container or machine, such as 4g" },
	{ 0 },
};

int goal_options_read(const struct arguments *arguments, struct advice_request *request,
		      struct error *err)
{
	const char *goal = argument(arguments, "goal");

	request->goal = GOAL_THROUGHPUT;
	while (goal && strcmp(goal, goal_names[request->goal]) != 0)
		if (++request->goal == GOAL_COUNT)
			return error_set(
				err,
				"--goal: '%s' is no goal; use throughput, latency or footprint",
				goal);
	return memory_argument(arguments, "memory-limit", &request->memory_limit_bytes, err);
}
