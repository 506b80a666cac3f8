#include "cli/command.h"

static int run_summary(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "summary is not built yet");
}

const struct command summary_command = { "summary", "", "Not built yet", .run = run_summary };
