#include "cli/source.h"
#include "report/summary_json.h"

static const struct command_option summary_options[] = {
	{ "json", NULL, "print every figure as JSON" },
	{ 0 },
};

static int run_summary(const struct arguments *arguments, struct error *err)
{
	struct studies studies;
	int status;

	studies_init(&studies, STUDY_ADVICE);
	status = source_read(arguments, arguments->operands, arguments->operand_count,
			     &studies.sink, err);
	if (status == 0)
		json_print(summary_json(&studies), stdout);
	studies_release(&studies);
	return status;
}

const struct command summary_command = {
	.name = "summary",
	.usage = "[--json] [INPUT...]",
	.purpose = "Print the verdict, figures, findings and advice",
	.options = { summary_options, source_options, context_options },
	.run = run_summary,
};
