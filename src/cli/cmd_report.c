#include "cli/command.h"

static int run_report(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "report is not built yet");
}

const struct command report_command = { "report", "", "Not built yet", .run = run_report };
