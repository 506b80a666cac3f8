#include "cli/command.h"

static int run_whatif(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "whatif is not built yet");
}

const struct command whatif_command = { "whatif", "", "Not built yet", .run = run_whatif };
