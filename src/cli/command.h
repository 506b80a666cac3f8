/* A command is a descriptor and one function, in a file of its own. */
#ifndef GCSIFT_CLI_COMMAND_H
#define GCSIFT_CLI_COMMAND_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct command_option {
	const char *name;  /* without the dashes */
	const char *value; /* its name in the help, or NULL for a switch */
	const char *help;
	char letter;
	bool repeats;
};

struct given_option {
	const struct command_option *option;
	const char *value;
};

struct arguments {
	struct given_option *items;
	size_t count, capacity;
	const char *const *operands;
	size_t operand_count;
};

#define FORCE_OPTION                                                      \
	{                                                                 \
		"force", NULL, "replace a file that gcsift did not write" \
	}

#define MAX_OPTION_LISTS 4

struct command {
	const char *name;
	const char *usage;   /* what follows the name */
	const char *purpose; /* one line */
	const char *details; /* more help, wrapped at 80 columns, or NULL */
	/* Each list ends with a zeroed entry. */
	const struct command_option *options[MAX_OPTION_LISTS];
	/* Returns the exit status, or -1 with *err filled, which main() prints and makes 2. */
	int (*run)(const struct arguments *arguments, struct error *err);
};

extern const struct command summary_command, explain_command, watch_command, report_command,
	advise_command, whatif_command, size_command, tune_command, check_command, compare_command,
	ingest_command, runs_command, forget_command, query_command, export_command;

/* argv[0] is skipped. Returns 0, 1 when --help was asked for, or -1. Free arguments->items. */
int command_parse(const struct command *command, int argc, char **argv, struct arguments *arguments,
		  struct error *err);
void command_print_help(const struct command *command, FILE *out);

/* The option's value, "" for a switch, NULL when it was not given. */
const char *argument(const struct arguments *arguments, const char *name);
/* The same for the nth use of an option that repeats. */
const char *nth_argument(const struct arguments *arguments, const char *name, size_t nth);
/* A copy without the options of a NULL-terminated list. Free its `items`. */
struct arguments arguments_without(const struct arguments *arguments, const char *const *names);
/* An amount of memory in bytes, or NAN when it was not given. */
int memory_argument(const struct arguments *arguments, const char *name, double *bytes,
		    struct error *err);

#endif
