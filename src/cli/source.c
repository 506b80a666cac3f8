#include "cli/source.h"

#include "base/date.h"
#include "base/memory.h"
#include "cli/console.h"
#include "cli/database.h"
#include "input/file_list.h"
#include "model/batch.h"
#include "parse/parser.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const struct command_option source_options[] = {
	{ "db", "FILE", "read stored runs in place of logs" },
	SELECTION_OPTIONS("with --db: "),
	{ "from", "WHEN",
	  "skip what ended before this uptime, date or time: 90s, 02:19, 02:19Z, or -10m from the log's end" },
	{ "to", "WHEN", "skip what began after that" },
	{ 0 },
};

const struct command_option context_options[] = {
	{ "jvm-flags", "FLAGS", "the JVM's flags, where the log does not show them" },
	{ "started-at", "DATE", "when the JVM started, where the log has no dates" },
	{ "work", "N", "how many operations the run did, for figures per operation" },
	{ 0 },
};

int source_check_terminal(size_t input_count, struct error *err)
{
	if (input_count == 0 && isatty(STDIN_FILENO))
		return error_set(
			err, "no input: name a GC log, or pipe one in ('-' reads the terminal)");
	return 0;
}

static int read_context(const struct arguments *arguments, struct window_options *options,
			struct error *err)
{
	const char *started_at = argument(arguments, "started-at"),
		   *work = argument(arguments, "work");

	*options = WHOLE_INPUT;
	options->jvm_flags = argument(arguments, "jvm-flags");
	if (started_at && !parse_date(started_at, &options->started_at_ns, &options->zone_s))
		return error_set(err, "--started-at %s: give a date such as 2026-03-01T14:05:00Z",
				 started_at);
	if (work && (options->work = count_in(work)) == 0)
		return error_set(
			err, "--work %s: give the number of operations in digits, such as 250000",
			work);
	return 0;
}

struct window_filter *window_filter_of(const struct arguments *arguments, struct sink *next,
				       struct error *err)
{
	struct window_options options;

	return read_context(arguments, &options, err) < 0 ? NULL
							  : window_filter_new(&options, next);
}

/* Logs, or else stored runs. Logs that are to be read twice wait in `pieces`. */
struct source {
	const char *const *inputs;
	size_t count;
	const char *db;
	const struct selection *selection;
	struct store *store; /* the caller's, or NULL */
	struct pieces pieces;
};

static const char *const standard_input[] = { "-" };

static int read_logs(const struct source *source, struct sink *sink, struct error *err)
{
	struct sink *batch = batch_new(sink);
	struct parser *parser = parser_new(batch);
	int status = source_check_terminal(source->count, err);

	if (status == 0 && source->pieces.count > 0)
		status = parser_read_pieces(parser, &source->pieces, err);
	else if (status == 0)
		status = parser_read_paths(parser, source->count ? source->inputs : standard_input,
					   source->count ? source->count : 1, err);
	if (status == 0)
		status = parser_finish(parser, err);
	parser_free(parser);
	free(batch);
	return status;
}

int source_read_logs(const char *const *inputs, size_t count, struct sink *sink, struct error *err)
{
	return read_logs(&(struct source){ inputs, count }, sink, err);
}

int source_check(const struct arguments *arguments, const char *const *inputs, size_t count,
		 struct error *err)
{
	static const struct command_option choosing[] = { SELECTION_OPTIONS("") };
	const char *db = argument(arguments, "db");

	if (db && count > 0)
		return error_set(
			err,
			"%s: give logs or --db, not both; 'gcsift ingest --db %s LOG' adds a log to the database",
			inputs[0], db);
	for (size_t i = 0; !db && i < COUNT_OF(choosing); i++)
		if (argument(arguments, choosing[i].name))
			return error_set(err, "--%s chooses among stored runs; add --db FILE",
					 choosing[i].name);
	return 0;
}

static int replay(const struct source *source, struct sink *sink, struct error *err)
{
	const char *db = source->db;
	struct store *store = source->store ? source->store : database_open(db, STORE_READ, err);
	int status = store ? history_replay(store, *source->selection, sink, err) : -1;

	if (!source->store)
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

static int read_through(const struct source *source, const struct window_options *options,
			struct sink *sink, struct error *err)
{
	struct window_filter *filter = window_filter_new(options, sink);
	int status = source->selection ? replay(source, window_filter_sink(filter), err)
				       : read_logs(source, window_filter_sink(filter), err);

	if (status == 0)
		status = check_window(filter, options->mode, err);
	window_filter_free(filter);
	return status;
}

static bool has_pipe(const struct source *source)
{
	struct stat status;

	for (size_t i = 0; i < source->count; i++)
		if (strcmp(source->inputs[i], "-") == 0 ||
		    (stat(source->inputs[i], &status) == 0 && !S_ISREG(status.st_mode) &&
		     !S_ISDIR(status.st_mode)))
			return true;
	return source->count == 0;
}

/* A first reading, of the whole input. */
static int read_survey(struct source *source, const struct window_options *options,
		       struct time_survey *survey, struct error *err)
{
	if (!source->selection && has_pipe(source) &&
	    (source_check_terminal(source->count, err) < 0 ||
	     pieces_collect(&source->pieces, source->count ? source->inputs : standard_input,
			    source->count ? source->count : 1, NULL, err) < 0))
		return -1;
	return read_through(source, options, time_survey_sink(survey), err);
}

/* Open where the runs, for want of dates, each have a bound of their own. */
static struct time_bound common_bound(struct time_bound bound)
{
	return (struct time_bound){ bound.run_count > 1 ? UNKNOWN : bound.uptime_ns,
				    bound.wall_ns };
}

int source_read_from(const struct arguments *arguments, struct store *store,
		     const struct selection *selection, const char *const *inputs, size_t count,
		     struct window_options *window, struct sink *sink, struct error *err)
{
	struct source source = { inputs, count, argument(arguments, "db"), selection, store };
	struct time_survey *survey = time_survey_new();
	struct window_options options;
	struct typed_time from, to;
	int status = -1;

	if (read_context(arguments, &options, err) == 0 &&
	    typed_time_read("from", argument(arguments, "from"), &from, err) == 0 &&
	    typed_time_read("to", argument(arguments, "to"), &to, err) == 0 &&
	    (!(depends_on_log(&from) || depends_on_log(&to)) ||
	     read_survey(&source, &options, survey, err) == 0) &&
	    typed_window_resolve(&from, &to, survey, &options, err) == 0) {
		options.mode = window->mode;
		window->from = common_bound(options.from);
		window->to = common_bound(options.to);
		status = read_through(&source, &options, sink, err);
	}
	time_survey_free(survey);
	pieces_release(&source.pieces);
	return status;
}

int source_read_at(const struct arguments *arguments, const struct typed_time *time,
		   struct time_bound *bound, struct sink *sink, struct error *err)
{
	struct selection selection;
	const char *db = argument(arguments, "db");
	struct source source = { arguments->operands, arguments->operand_count, db,
				 db ? &selection : NULL };
	struct time_survey *survey = time_survey_new();
	struct window_options options;
	bool failed = source_check(arguments, source.inputs, source.count, err) < 0 ||
		      database_selection(arguments, &selection, err) < 0 ||
		      read_context(arguments, &options, err) < 0 ||
		      (depends_on_log(time) && read_survey(&source, &options, survey, err) < 0) ||
		      typed_time_resolve(time, survey, bound, err) < 0 ||
		      read_through(&source, &options, sink, err) < 0;

	time_survey_free(survey);
	pieces_release(&source.pieces);
	return failed ? -1 : 0;
}

int source_read_as(const struct arguments *arguments, struct window_options *window,
		   struct sink *sink, struct error *err)
{
	struct selection selection;

	if (source_check(arguments, arguments->operands, arguments->operand_count, err) < 0 ||
	    database_selection(arguments, &selection, err) < 0)
		return -1;
	return source_read_from(arguments, NULL, argument(arguments, "db") ? &selection : NULL,
				arguments->operands, arguments->operand_count, window, sink, err);
}

int source_read(const struct arguments *arguments, struct sink *sink, struct error *err)
{
	return source_read_as(arguments, &(struct window_options){ .mode = WINDOW_PLAIN }, sink,
			      err);
}
