/* The options that name a database and runs in it. */
#ifndef GCSIFT_CLI_DATABASE_H
#define GCSIFT_CLI_DATABASE_H

#include "cli/command.h"
#include "store/runs.h"

/* Takes the value of --db, and says so if that is missing. Tells the user of a long wait. */
struct store *database_open(const char *path, enum store_access access, struct error *err);

#define SELECTION_OPTIONS(prefix)                                                      \
	{ "run", "ID", prefix "only this run" },                                       \
		{ "label", "NAME", prefix "only runs with this label" },               \
		{ "host", "NAME", prefix "only runs of this host" },                   \
	{                                                                              \
		"tag", "KEY=VALUE", prefix "only runs with this tag; may be repeated", \
			.repeats = true                                                \
	}

/* From those options. */
int database_selection(const struct arguments *arguments, struct selection *selection,
		       struct error *err);
int check_tag(const char *text, struct error *err);
int database_run_id(const char *text, int64_t *run_id, struct error *err);

/* Tells standard error which tables say what the events lack, after the prefix. */
void database_warn_of_missing(const char *prefix, int64_t unread_lines, int64_t gaps);

#endif
