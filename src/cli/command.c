#include "cli/command.h"

#include "base/memory.h"
#include "base/span.h"
#include "base/stats.h"
#include "base/text.h"
#include "base/units.h"

#include <getopt.h>
#include <string.h>

#define MAX_OPTIONS 32
#define FIRST_LONG_CODE 256
#define HELP_COLUMN 27
#define SCREEN_COLUMNS 80

static const struct command_option help_option = { "help", NULL, "show this help", 'h' };

/* Fills a NULL-terminated list. */
static void list_options(const struct command *command, const struct command_option **all)
{
	for (size_t i = 0; i < MAX_OPTION_LISTS && command->options[i]; i++)
		for (const struct command_option *next = command->options[i]; next->name; next++)
			*all++ = next;
	*all++ = &help_option;
	*all = NULL;
}

static int refuse_option(const struct command *command, const struct command_option **all,
			 const char *word, struct error *err)
{
	const char *names[MAX_OPTIONS] = { NULL };

	for (size_t i = 0; all[i]; i++)
		names[i] = all[i]->name;
	if (strncmp(word, "--", 2) != 0)
		return error_set(err, "unknown option -%c; see 'gcsift %s --help'", optopt,
				 command->name);
	return error_set(err, "unknown option %.*s; did you mean --%s? See 'gcsift %s --help'",
			 (int)strcspn(word, "="), word, text_nearest(word + 2, names),
			 command->name);
}

int command_parse(const struct command *command, int argc, char **argv, struct arguments *arguments,
		  struct error *err)
{
	const struct command_option *all[MAX_OPTIONS];
	struct option longs[MAX_OPTIONS] = { 0 };
	char letters[2 * MAX_OPTIONS] = ":", *letter = letters + 1;
	int code;

	list_options(command, all);
	for (int i = 0; all[i]; i++) {
		longs[i] = (struct option){ all[i]->name, all[i]->value != NULL, NULL,
					    all[i]->letter ? all[i]->letter : FIRST_LONG_CODE + i };
		if (all[i]->letter)
			letter += sprintf(letter, all[i]->value ? "%c:" : "%c", all[i]->letter);
	}
	while ((code = getopt_long(argc, argv, letters, longs, NULL)) != -1) {
		size_t at = 0;

		if (code == ':')
			return error_set(err, "%s needs a value", argv[optind - 1]);
		while (all[at] && longs[at].val != code)
			at++;
		if (!all[at])
			return refuse_option(command, all, argv[optind - 1], err);
		if (all[at] == &help_option)
			return 1;
		if (all[at]->value && !all[at]->repeats && argument(arguments, all[at]->name))
			return error_set(err, "--%s is given twice", all[at]->name);
		*APPEND(arguments) = (struct given_option){ all[at], all[at]->value ? optarg : "" };
	}
	arguments->operands = (const char *const *)argv + optind;
	arguments->operand_count = (size_t)(argc - optind);
	return 0;
}

static void print_wrapped(FILE *out, int column, const char *help)
{
	struct span text = span_of(help);

	if (column >= HELP_COLUMN) {
		fputc('\n', out);
		column = 0;
	}
	for (struct span word; !span_empty(word = span_take_word(&text));) {
		if (column + 1 + (int)span_length(word) > SCREEN_COLUMNS) {
			fputc('\n', out);
			column = 0;
		}
		column += fprintf(out, "%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1,
				  "", (int)span_length(word), word.at);
	}
	fputc('\n', out);
}

void command_print_help(const struct command *command, FILE *out)
{
	const struct command_option *all[MAX_OPTIONS];

	list_options(command, all);
	fprintf(out, "Usage: gcsift %s %s\n\n%s.\n\n", command->name, command->usage,
		command->purpose);
	if (command->details)
		fprintf(out, "%s\n\n", command->details);
	for (size_t i = 0; all[i]; i++) {
		int width = all[i]->letter ? fprintf(out, "  -%c, ", all[i]->letter)
					   : fprintf(out, "      ");

		width += fprintf(out, "--%s %s", all[i]->name, all[i]->value ? all[i]->value : "");
		print_wrapped(out, width, all[i]->help);
	}
}

const char *nth_argument(const struct arguments *arguments, const char *name, size_t nth)
{
	for (size_t i = 0; i < arguments->count; i++)
		if (strcmp(arguments->items[i].option->name, name) == 0 && nth-- == 0)
			return arguments->items[i].value;
	return NULL;
}

const char *argument(const struct arguments *arguments, const char *name)
{
	return nth_argument(arguments, name, 0);
}

struct arguments arguments_without(const struct arguments *arguments, const char *const *names)
{
	struct arguments rest = { .operands = arguments->operands,
				  .operand_count = arguments->operand_count };

	for (size_t i = 0; i < arguments->count; i++) {
		const char *const *name = names;

		while (*name && strcmp(*name, arguments->items[i].option->name) != 0)
			name++;
		if (!*name)
			*APPEND(&rest) = arguments->items[i];
	}
	return rest;
}

int memory_argument(const struct arguments *arguments, const char *name, double *bytes,
		    struct error *err)
{
	const char *text = argument(arguments, name);
	int64_t size = UNKNOWN;

	if (text && (!parse_size(text, &size) || size < 16 * MB))
		return error_set(err,
				 "--%s: '%s' is no size of 16m or more; write it like 512m or 4g",
				 name, text);
	*bytes = to_double(size);
	return 0;
}
