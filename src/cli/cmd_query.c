#include "cli/database.h"
#include "cli/overflow.h"
#include "cli/progress.h"
#include "cli/source.h"
#include "render/query_result.h"
#include "store/ingest.h"

#include <unistd.h>

static const struct command_option query_options[] = {
	{ "format", "FORMAT", "table (the default), csv or json" },
	{ 0 },
};

/* Such options change the events, so that the stored rows are not the answer. */
static bool needs_replay(const struct arguments *arguments)
{
	return argument(arguments, "from") || argument(arguments, "to") ||
	       argument(arguments, "jvm-flags") || argument(arguments, "started-at") ||
	       argument(arguments, "work");
}

static int copy_tags(const char *db, struct store *to, struct error *err)
{
	struct store *from = database_open(db, STORE_READ, err);
	int status = from ? history_copy_tags(from, to, err) : -1;

	store_close(from);
	return status;
}

/* The SQL is tried first, since the input may take long or be a pipe that cannot be read again. */
static int fill(struct store *store, const struct arguments *arguments, struct error *err)
{
	struct query *trial = query_open(store, arguments->operands[0], err);
	struct arguments logs = { arguments->items, arguments->count, 0, arguments->operands + 1,
				  arguments->operand_count - 1 };
	const struct ingest_result *result;
	int64_t unread = 0, gaps = 0;
	struct progress progress;
	struct ingest *ingest;
	int status;

	if (!trial)
		return -1;
	query_close(trial);
	ingest = ingest_new(store, &(struct ingest_options){ .on_progress = progress_show,
							     .context = &progress });
	progress_init(&progress);
	status = source_read(&logs, ingest_sink(ingest), err);
	if (status == 0)
		status = ingest_commit(ingest, UNKNOWN, err);
	progress_clear(&progress);
	for (size_t i = 0; status == 0 && (result = ingest_result(ingest, i)); i++) {
		unread += result->totals[EVENT_UNREAD];
		gaps += result->totals[EVENT_GAP];
	}
	database_warn_of_missing("", unread, gaps);
	ingest_free(ingest);
	return status == 0 && argument(arguments, "db")
		       ? copy_tags(argument(arguments, "db"), store, err)
		       : status;
}

static int narrow(struct store *store, const struct arguments *arguments, struct error *err)
{
	struct selection selection;

	if (database_selection(arguments, &selection, err) < 0)
		return -1;
	return query_narrow(store, selection, err);
}

static int run_query(const struct arguments *arguments, struct error *err)
{
	const char *db = argument(arguments, "db");
	bool is_direct = db && !needs_replay(arguments);
	enum result_format format;
	struct store *store;
	struct overflow out;
	int status;

	if (arguments->operand_count == 0)
		return error_set(err,
				 "give the SQL, as in: gcsift query 'SELECT * FROM runs' gc.log");
	if (access(arguments->operands[0], F_OK) == 0)
		return error_set(err,
				 "%s is a file, but the SQL comes first: gcsift query 'SQL' LOG",
				 arguments->operands[0]);
	if (result_format_named(argument(arguments, "format"), &format, err) < 0 ||
	    source_check(arguments, arguments->operands + 1, arguments->operand_count - 1, err) < 0)
		return -1;
	store = is_direct ? database_open(db, STORE_READ, err)
			  : store_open(NULL, STORE_TEMPORARY, NULL, err);
	status = store ? (is_direct ? narrow : fill)(store, arguments, err) : -1;
	overflow_open(&out);
	if (status == 0)
		status = result_print(store, arguments->operands[0], format,
				      is_direct ? out.stream : stdout, err);
	store_close(store);
	return overflow_close(&out, status, err);
}

const struct command query_command = {
	.name = "query",
	.usage = "[--format table|csv|json] 'SQL' [INPUT...]",
	.purpose = "Run SQL on logs or on a database",
	.details =
		"The tables are runs, pauses, phases, ages, cycles, safepoints, stalls, samples,\n"
		"occupancies, notices, gaps, unread, findings, figures and tags.\n"
		"'PRAGMA table_info(pauses)' lists the columns of one. percentile(x, p) takes p\n"
		"from 0 to 100. For example:\n\n"
		"  gcsift query 'SELECT kind, percentile(pause_ms, 99) FROM pauses\n"
		"                GROUP BY 1' gc.log",
	.options = { query_options, source_options, context_options },
	.run = run_query,
};
