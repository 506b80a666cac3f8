#include "cli/command.h"

static int run_export(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "export is not built yet");
}

const struct command export_command = { "export", "", "Not built yet", .run = run_export };
