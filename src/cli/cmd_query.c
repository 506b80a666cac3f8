#include "cli/command.h"

static int run_query(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "query is not built yet");
}

const struct command query_command = { "query", "", "Not built yet", .run = run_query };
