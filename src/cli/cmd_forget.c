#include "cli/command.h"

static int run_forget(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "forget is not built yet");
}

const struct command forget_command = { "forget", "", "Not built yet", .run = run_forget };
