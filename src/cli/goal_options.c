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
	const char *goal = argument(arguments, "goal"),
		   *limit = argument(arguments, "memory-limit");

	*request = (struct advice_request){ GOAL_THROUGHPUT, UNKNOWN };
	while (goal && strcmp(goal, goal_names[request->goal]) != 0)
		if (++request->goal == GOAL_COUNT)
			return error_set(
				err,
				"--goal: '%s' is no goal; use throughput, latency or footprint",
				goal);
	if (limit && (!parse_size(limit, &request->memory_limit_bytes) ||
		      request->memory_limit_bytes < 16 * MB))
		return error_set(
			err,
			"--memory-limit: '%s' is no size of 16m or more; write it like 512m or 4g",
			limit);
	return 0;
}
