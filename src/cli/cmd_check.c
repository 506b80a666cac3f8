#include "cli/command.h"

static int run_check(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "check is not built yet");
}

const struct command check_command = { "check", "", "Not built yet", .run = run_check };
