#include "cli/console.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "model/redact.h"
#include "predict/whatif.h"
#include "render/whatif_output.h"

#include <stdlib.h>

static const struct command_option whatif_options[] = {
	{ "try", "'JVM FLAGS'", "the flags to add to the logged ones" },
	{ "memory-limit", "SIZE", "the memory that MaxRAMPercentage is taken of" },
	{ "json", NULL, "print the prediction as JSON" },
	{ 0 },
};

static int predict(const struct arguments *arguments, const struct study *study,
		   const struct jvm_flags *flags, double limit, struct error *err)
{
	struct terminal terminal = console_terminal(NULL);
	struct observed_run observed = observed_of(study);
	char *text = redact_flags(argument(arguments, "try"));
	struct forecast forecast;
	int status = whatif_ask(&forecast, &observed, flags, limit, err);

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
	double limit;
	const struct study *study;
	int status = -1;

	studies_init(&studies, STUDY_WORKLOAD);
	if (whatif_read_flags(&flags, text ? text : "", err) == 0 &&
	    memory_argument(arguments, "memory-limit", &limit, err) == 0 &&
	    source_read(arguments, &studies.sink, err) == 0 && (study = last_run(&studies, err)))
		status = predict(arguments, study, &flags, limit, err);
	studies_release(&studies);
	jvm_flags_release(&flags);
	return status;
}

const struct command whatif_command = {
	.name = "whatif",
	.usage = "--try 'JVM FLAGS' [--json] [INPUT...]",
	.purpose = "Predict the same work under other heap flags",
	.details =
		"It is for the last run of the input. The flags may be:\n"
		"  any collector  -Xms, -Xmx, MaxRAM, MaxRAMPercentage, MinRAMPercentage,\n"
		"      InitialRAMPercentage\n"
		"  Serial, Parallel and CMS  -Xmn, NewRatio, SurvivorRatio, TargetSurvivorRatio,\n"
		"      MaxTenuringThreshold, UseAdaptiveSizePolicy\n"
		"  G1  -Xmn, NewRatio, MaxGCPauseMillis, G1NewSizePercent, G1MaxNewSizePercent,\n"
		"      G1ReservePercent, InitiatingHeapOccupancyPercent\n"
		"  a switch of collector  UseG1GC, UseParallelGC, UseSerialGC",
	.options = { whatif_options, source_options, context_options },
	.run = run_whatif,
};
