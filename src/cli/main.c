#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/unread_siblings.h"

#include <archive.h>
#include <errno.h>
#include <jansson.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define EXIT_TROUBLE 2

static const struct command *const commands[] = {
	&summary_command, &explain_command, &watch_command,  &report_command, &advise_command,
	&whatif_command,  &size_command,    &tune_command,   &check_command,  &compare_command,
	&ingest_command,  &runs_command,    &forget_command, &query_command,  &export_command,
};

static void print_overview(FILE *out)
{
	fputs("Usage: gcsift [COMMAND] [OPTION...] [INPUT...]\n\n"
	      "Analyses HotSpot GC logs. An INPUT is a log, an archive, a folder or '-';\n"
	      "with none, standard input. With no COMMAND, summary.\n\n",
	      out);
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		fprintf(out, "  %-9s%s\n", commands[i]->name, commands[i]->purpose);
	fputs("\n'gcsift COMMAND --help' lists a command's options; 'man gcsift' has the rest.\n",
	      out);
}

static void print_version(void)
{
	char pcre2[64];

	pcre2_config(PCRE2_CONFIG_VERSION, pcre2);
	printf("%s\nPCRE2 %s\nSQLite %s\n%s\nJansson %s\n", PACKAGE_STRING, pcre2,
	       sqlite3_libversion(), archive_version_string(), jansson_version_str());
}

static const struct command *command_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (strcmp(commands[i]->name, name) == 0)
			return commands[i];
	return NULL;
}

static int refuse_word(const char *word, struct error *err)
{
	const char *names[COUNT_OF(commands) + 1] = { NULL };

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		names[i] = commands[i]->name;
	return error_set(err, "%s: no such file or command; the nearest command is '%s'", word,
			 text_nearest(word, names));
}

static int run_command(const struct command *command, int argc, char **argv, struct error *err)
{
	struct arguments arguments = { 0 };
	int status = command_parse(command, argc, argv, &arguments, err);

	if (status == 0) {
		status = command->run(&arguments, err);
		if (status >= 0)
			warn_of_unread_siblings(command, &arguments);
	} else if (status == 1) {
		command_print_help(command, stdout);
		status = 0;
	}
	free(arguments.items);
	return status;
}

static int dispatch(int argc, char **argv, struct error *err)
{
	const char *word = argc > 1 ? argv[1] : "";
	const struct command *command = command_named(word);

	if (command)
		return run_command(command, argc - 1, argv + 1, err);
	if (strcmp(word, "--version") == 0) {
		print_version();
		return 0;
	}
	if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
		command = argc > 2 ? command_named(argv[2]) : NULL;
		if (command)
			command_print_help(command, stdout);
		else
			print_overview(stdout);
		return 0;
	}
	if (argc == 1 && isatty(STDIN_FILENO)) {
		print_overview(stderr);
		return EXIT_TROUBLE;
	}
	if (*word && *word != '-' && !strpbrk(word, "./") && access(word, F_OK) != 0)
		return refuse_word(word, err);
	return run_command(&summary_command, argc, argv, err);
}

/* A full disk must not pass for success. A closed pipe ends the program earlier, by SIGPIPE. */
static int flush_output(struct error *err)
{
	errno = EIO;
	return fflush(stdout) != 0 || ferror(stdout) ? error_errno(err, "standard output") : 0;
}

int main(int argc, char **argv)
{
	struct error err;
	int status = dispatch(argc, argv, &err);

	if (status < 0 || flush_output(&err) < 0) {
		console_say("%s", err.message);
		return EXIT_TROUBLE;
	}
	return status;
}
