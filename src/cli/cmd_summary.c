#include "cli/console.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/summary_json.h"
#include "render/summary_output.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct command_option summary_options[] = {
	{ "json", NULL, "print every figure as JSON" },
	{ "all", NULL, "of many runs, show each in full and not only the worst" },
	{ 0 },
};

static volatile sig_atomic_t is_interrupted;

/* The read that is waiting starts again, and finds the end of the input. */
static void end_input(int signal_number)
{
	(void)signal_number;
	is_interrupted = dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) == STDIN_FILENO;
}

/* A pipe such as `tail -f` has no other end than Ctrl-C. */
static void end_pipe_at_interrupt(const struct arguments *arguments)
{
	struct sigaction action = { .sa_handler = end_input, .sa_flags = SA_RESTART };
	struct stat input;

	if (!argument(arguments, "db") &&
	    (arguments->operand_count == 0 ||
	     (arguments->operand_count == 1 && strcmp(arguments->operands[0], "-") == 0)) &&
	    fstat(STDIN_FILENO, &input) == 0 && !S_ISREG(input.st_mode))
		sigaction(SIGINT, &action, NULL);
}

static int run_summary(const struct arguments *arguments, struct error *err)
{
	struct terminal terminal = console_terminal(NULL);
	bool shows_all = argument(arguments, "json") || argument(arguments, "all");
	struct studies studies;
	int status;

	/* Advice takes longer than reading a short run, so it waits until the worst is known. */
	studies_init(&studies, shows_all ? STUDY_ADVICE : STUDY_WORST_WORKLOAD);
	end_pipe_at_interrupt(arguments);
	status = source_read(arguments, &studies.sink, err);
	if (status == 0 && is_interrupted)
		console_say("interrupted; this is the summary so far");
	if (status == 0 && argument(arguments, "json")) {
		warn_of_blind_spots(&studies);
		json_print(summary_json(&studies), stdout);
	} else if (status == 0) {
		for (size_t i = 0; i < studies.count; i++)
			study_advise(studies.items[i]);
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
