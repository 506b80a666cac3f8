#include "cli/unread_siblings.h"

#include "base/names.h"
#include "base/shell_word.h"
#include "base/strbuf.h"
#include "cli/console.h"
#include "input/rotated_name.h"
#include "input/rotation.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

static void add_word(struct strbuf *command, const char *text, const char *suffix)
{
	char *word = shell_word(text);

	strbuf_addf(command, " %s%s", word, suffix);
	free(word);
}

/* Adds the text, and tells whether that was needed. */
static bool is_new(struct names *names, struct span text)
{
	size_t count = names->count;

	names_intern(names, text);
	return names->count > count;
}

static bool star_matches(const char *stem, size_t count)
{
	char *pattern = xasprintf("%s*", stem);
	glob_t found = { 0 };
	bool matches = !strpbrk(stem, "*?[\\") && glob(pattern, GLOB_NOSORT, NULL, &found) == 0 &&
		       found.gl_pathc == count;

	globfree(&found);
	free(pattern);
	return matches;
}

/* gc.log* where that is just the set, and else each name. */
static void add_set(struct strbuf *command, const char *path, const struct siblings *others)
{
	struct span span = rotation_stem(path);
	char *stem = xstrndup(span.at, span_length(span));

	if (others->count > 0 && star_matches(stem, others->count + 1)) {
		add_word(command, stem, "*");
	} else {
		for (size_t i = 0; i < others->count; i++)
			add_word(command, others->items[i].path, "");
		add_word(command, path, "");
	}
	free(stem);
}

/* Adds the whole sets of the inputs, and returns how many of their files are not among those. */
static size_t add_sets(struct strbuf *command, const char *const *inputs, size_t count)
{
	struct names named = { 0 }, stems = { 0 };
	size_t unread = 0;

	for (size_t i = 0; i < count; i++)
		names_intern(&named, span_of(inputs[i]));
	for (size_t i = 0; i < count; i++) {
		struct siblings others = { 0 };
		struct stat status;

		if (!is_new(&stems, rotation_stem(inputs[i])))
			continue;
		if (stat(inputs[i], &status) == 0 && S_ISREG(status.st_mode))
			others = rotation_siblings(inputs[i]);
		for (size_t other = 0; other < others.count; other++)
			unread += is_new(&named, span_of(others.items[other].path));
		add_set(command, inputs[i], &others);
		siblings_release(&others);
	}
	names_release(&named);
	names_release(&stems);
	return unread;
}

/* The value of --jvm-flags may hold a secret, and so is not repeated. */
static void add_options(struct strbuf *command, const struct arguments *arguments)
{
	for (size_t i = 0; i < arguments->count; i++) {
		const struct given_option *given = &arguments->items[i];

		if (strcmp(given->option->name, "jvm-flags") == 0)
			continue;
		strbuf_addf(command, " --%s", given->option->name);
		if (given->option->value)
			add_word(command, given->value, "");
	}
}

void warn_of_unread_siblings(const struct command *described, const struct arguments *arguments)
{
	struct strbuf command = { 0 };
	size_t unread;

	/* Following finds the rotated files by itself. */
	if (!(strstr(described->usage, "[INPUT...]") || strstr(described->usage, "[LOG...]")) ||
	    argument(arguments, "follow"))
		return;
	strbuf_addf(&command, "gcsift %s", described->name);
	add_options(&command, arguments);
	unread = add_sets(&command, arguments->operands, arguments->operand_count);
	if (unread > 0)
		console_say(
			"warning: %zu rotated file%s beside the log %s not read; to read all: %s",
			unread, unread == 1 ? "" : "s", unread == 1 ? "was" : "were", command.text);
	free(command.text);
}

void warn_of_siblings_of_reference(const char *reference)
{
	struct strbuf command = { xstrdup("tar -cf logs.tar") };

	if (add_sets(&command, &reference, 1) > 0)
		console_say("warning: the rotated files beside %s were not read; to read all, name "
			    "their folder, or the archive from: %s",
			    reference, command.text);
	free(command.text);
}
