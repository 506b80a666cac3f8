#include "cli/console.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/summary_json.h"
#include "render/summary_output.h"

static const struct command_option summary_options[] = {
	{ "json", NULL, "print every figure as JSON" },
	{ "all", NULL, "of many runs, show each in full and not only the worst" },
	{ 0 },
};

static int run_summary(const struct arguments *arguments, struct error *err)
{
	struct terminal terminal = { stdout, console_has_colour() };
	struct studies studies;
	int status;

	studies_init(&studies, STUDY_ADVICE);
	status = source_read(arguments, arguments->operands, arguments->operand_count,
			     &studies.sink, err);
	if (status == 0 && argument(arguments, "json")) {
		warn_of_blind_spots(&studies);
		json_print(summary_json(&studies), stdout);
	} else if (status == 0) {
		summary_print(&studies, argument(arguments, "all"), &terminal);
	}
	studies_release(&studies);
	return status;
}

const struct command summary_command = {
	.name = "summary",
	.usage = "[--json] [--all] [INPUT...]",
	.purpose = "Print the verdict, figures, findings and advice",
	.options = { summary_options, source_options, context_options },
	.run = run_summary,
};
