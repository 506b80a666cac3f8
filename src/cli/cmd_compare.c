#include "cli/command.h"

static int run_compare(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "compare is not built yet");
}

const struct command compare_command = { "compare", "", "Not built yet", .run = run_compare };
