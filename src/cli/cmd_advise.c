#include "cli/command.h"

static int run_advise(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "advise is not built yet");
}

const struct command advise_command = { "advise", "", "Not built yet", .run = run_advise };
