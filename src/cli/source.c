#include "cli/source.h"

#include "cli/console.h"
#include "cli/database.h"
#include "cli/window_options.h"
#include "parse/parser.h"

#include <unistd.h>

const struct command_option source_options[] = {
	{ "db", "FILE", "read stored runs in place of logs" },
	{ "run", "ID", "with --db: only this run" },
	{ "label", "NAME", "with --db: only runs with this label" },
	{ "from", "WHEN", "skip what ended before this uptime or date" },
	{ "to", "WHEN", "skip what began after this uptime or date" },
	{ 0 },
};

const struct command_option context_options[] = {
	{ "jvm-flags", "FLAGS", "the JVM's flags, where the log does not show them" },
	{ "started-at", "DATE", "when the JVM started, where the log has no dates" },
	{ 0 },
};

int source_check_terminal(size_t input_count, struct error *err)
{
	if (input_count == 0 && isatty(STDIN_FILENO))
		return error_set(
			err, "no input: name a GC log, or pipe one in ('-' reads the terminal)");
	return 0;
}

int source_read_logs(const char *const *inputs, size_t count, struct sink *sink, struct error *err)
{
	static const char *const standard_input[] = { "-" };
	struct parser *parser = parser_new(sink);
	int status = source_check_terminal(count, err);

	if (status == 0)
		status = parser_read_paths(parser, count ? inputs : standard_input,
					   count ? count : 1, err);
	if (status == 0)
		status = parser_finish(parser, err);
	parser_free(parser);
	return status;
}

int source_check(const struct arguments *arguments, const char *const *inputs, size_t count,
		 struct error *err)
{
	const char *db = argument(arguments, "db");

	if (db && count > 0)
		return error_set(
			err,
			"%s: give logs or --db, not both; 'gcsift ingest --db %s LOG' adds a log to the database",
			inputs[0], db);
	if (!db && (argument(arguments, "run") || argument(arguments, "label")))
		return error_set(err, "--%s chooses among stored runs; add --db FILE",
				 argument(arguments, "run") ? "run" : "label");
	return 0;
}

static int replay(const char *db, struct selection selection, struct sink *sink, struct error *err)
{
	struct store *store = database_open(db, STORE_READ, err);
	int status = store ? history_replay(store, selection, sink, err) : -1;

	store_close(store);
	return status;
}

static int check_window(const struct window_filter *filter, enum window_mode mode,
			struct error *err)
{
	size_t count;
	const char *unplaced = window_filter_unplaced(filter, &count);

	if (unplaced && (mode == WINDOW_EVERY_RUN || window_filter_is_empty(filter)))
		return error_set(err, "%s", unplaced);
	if (unplaced)
		console_say("warning: %s (runs affected: %zu)", unplaced, count);
	if (!window_filter_is_empty(filter))
		return 0;
	return error_set(err, "--from, --to: no part of the input lies in that window (a date "
			      "without an offset is UTC)");
}

int source_read_from(const struct arguments *arguments, const struct selection *selection,
		     const char *const *inputs, size_t count, enum window_mode mode,
		     struct sink *sink, struct error *err)
{
	struct window_options options;
	struct window_filter *filter;
	int status;

	if (window_options_read(arguments, &options, err) < 0)
		return -1;
	options.mode = mode;
	filter = window_filter_new(&options, sink);
	status = selection ? replay(argument(arguments, "db"), *selection,
				    window_filter_sink(filter), err)
			   : source_read_logs(inputs, count, window_filter_sink(filter), err);
	if (status == 0)
		status = check_window(filter, mode, err);
	window_filter_free(filter);
	return status;
}

int source_read_as(const struct arguments *arguments, const char *const *inputs, size_t count,
		   enum window_mode mode, struct sink *sink, struct error *err)
{
	struct selection selection;

	if (source_check(arguments, inputs, count, err) < 0 ||
	    database_selection(arguments, &selection, err) < 0)
		return -1;
	return source_read_from(arguments, argument(arguments, "db") ? &selection : NULL, inputs,
				count, mode, sink, err);
}

int source_read(const struct arguments *arguments, const char *const *inputs, size_t count,
		struct sink *sink, struct error *err)
{
	return source_read_as(arguments, inputs, count, WINDOW_PLAIN, sink, err);
}
