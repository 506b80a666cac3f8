#include "cli/command.h"

static int run_runs(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "runs is not built yet");
}

const struct command runs_command = { "runs", "", "Not built yet", .run = run_runs };
