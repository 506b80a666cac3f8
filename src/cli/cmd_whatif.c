#include "cli/console.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "model/redact.h"
#include "predict/whatif.h"
#include "render/whatif_output.h"

#include <stdlib.h>

static const struct command_option whatif_options[] = {
	{ "try", "'JVM FLAGS'", "the flags to add to the logged ones" },
	{ "json", NULL, "print the prediction as JSON" },
	{ 0 },
};

static int predict(const struct arguments *arguments, const struct studies *studies,
		   const struct jvm_flags *flags, struct error *err)
{
	struct terminal terminal = { stdout, console_has_colour() };
	const struct study *study = last_run(studies, err);
	struct forecast forecast;
	char *text;
	int status;

	if (!study)
		return -1;
	text = redact_flags(argument(arguments, "try"));
	status = whatif_ask(
		&forecast, &(struct observed_run){ &study->run, study->diagnosis, study->workload },
		flags, err);
	if (status == 0 && argument(arguments, "json"))
		json_print(whatif_json(study, text, &forecast), stdout);
	else if (status == 0)
		whatif_print(study, text, &forecast, &terminal);
	forecast_release(&forecast);
	free(text);
	return status;
}

static int run_whatif(const struct arguments *arguments, struct error *err)
{
	const char *text = argument(arguments, "try");
	struct jvm_flags flags = { 0 };
	struct studies studies;
	int status = whatif_read_flags(&flags, text ? text : "", err);

	studies_init(&studies, STUDY_WORKLOAD);
	if (status == 0)
		status = source_read(arguments, arguments->operands, arguments->operand_count,
				     &studies.sink, err);
	if (status == 0)
		status = predict(arguments, &studies, &flags, err);
	studies_release(&studies);
	jvm_flags_release(&flags);
	return status;
}

const struct command whatif_command = {
	.name = "whatif",
	.usage = "--try 'JVM FLAGS' [--json] [INPUT...]",
	.purpose = "Predict the same work under other heap flags",
	.details =
		"Covers Serial, Parallel and CMS, for the last run of the input. The flags may be\n"
		"-Xms, -Xmx, -Xmn, and -XX: with NewRatio, SurvivorRatio, TargetSurvivorRatio,\n"
		"MaxTenuringThreshold and -UseAdaptiveSizePolicy.",
	.options = { whatif_options, source_options, context_options },
	.run = run_whatif,
};
