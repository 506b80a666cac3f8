#include "cli/database.h"

#include "cli/console.h"
#include "study/phrases.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void tell_of_wait(const char *name)
{
	console_say("%s: waiting for another program to finish with it", name);
}

struct store *database_open(const char *path, enum store_access access, struct error *err)
{
	if (!path || !*path || strcmp(path, "-") == 0) {
		error_set(err, "name the database with --db FILE%s",
			  path && *path ? ": it cannot be standard input or output" : "");
		return NULL;
	}
	return store_open(path, access, tell_of_wait, err);
}

int database_run_id(const char *text, int64_t *run_id, struct error *err)
{
	char *end;

	errno = 0;
	*run_id = strtoll(text, &end, 10);
	if (!isdigit((unsigned char)*text) || *end || errno)
		return error_set(err,
				 "'%s' is not a run's id; give a number that 'gcsift runs' lists",
				 text);
	return 0;
}

int check_tag(const char *text, struct error *err)
{
	if (*text == '=' || !strchr(text, '='))
		return error_set(err, "--tag %s: give KEY=VALUE, such as build=1042", text);
	return 0;
}

int database_selection(const struct arguments *arguments, struct selection *selection,
		       struct error *err)
{
	const char *run = argument(arguments, "run"), *tag;

	*selection = EVERY_RUN;
	selection->label = argument(arguments, "label");
	selection->host = argument(arguments, "host");
	for (size_t i = 0; (tag = nth_argument(arguments, "tag", i)); i++) {
		if (i == MOST_CHOSEN_TAGS)
			return error_set(err, "--tag can be given %d times at most",
					 MOST_CHOSEN_TAGS);
		if (check_tag(tag, err) < 0)
			return -1;
		selection->tags[i] = tag;
	}
	return run ? database_run_id(run, &selection->run_id, err) : 0;
}

void database_warn_of_missing(const char *prefix, int64_t unread_lines, int64_t gaps)
{
	if (unread_lines > 0)
		console_say("%s%" PRId64
			    " line%s not understood; the table 'unread' has the text and place",
			    prefix, unread_lines, plural((double)unread_lines));
	if (gaps > 0)
		console_say("%spart of the log is missing; the table 'gaps' says when", prefix);
}
