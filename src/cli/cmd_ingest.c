#include "cli/command.h"

static int run_ingest(const struct arguments *arguments, struct error *err)
{
	(void)arguments;
	return error_set(err, "ingest is not built yet");
}

const struct command ingest_command = { "ingest", "", "Not built yet", .run = run_ingest };
