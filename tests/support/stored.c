#include "support/stored.h"

#include "base/memory.h"
#include "parse/parser.h"
#include "store/columns.h"
#include "store/db.h"
#include "store/ingest.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const *fixture_files(void)
{
	char *listing = keep(xstrdup(shell_ok(
		"find \"$JVM\" \"$FIELD\" -type f \\( -name '*.log*' -o -name '*.jstat' \\) ! -name '*.gz' | LC_ALL=C sort")));
	const char **paths = keep(xcalloc(strlen(listing) + 1, sizeof *paths));
	size_t count = 0;

	for (char *path; (path = strsep(&listing, "\n")) && *path;)
		paths[count++] = path;
	cr_assert(count > 100);
	return paths;
}

struct span read_whole(const char *path)
{
	FILE *file = must_exist(fopen(path, "r"));
	struct stat status;
	char *bytes;

	cr_assert(fstat(fileno(file), &status) == 0);
	bytes = keep(xcalloc(status.st_size + 1, 1));
	cr_assert(fread(bytes, 1, status.st_size, file) == (size_t)status.st_size);
	fclose(file);
	return (struct span){ bytes, bytes + status.st_size };
}

void write_bytes(const char *path, struct span bytes)
{
	FILE *file;

	unlink(path);
	file = must_exist(fopen(path, "w"));
	cr_assert(fwrite(bytes.at, 1, span_length(bytes), file) == span_length(bytes));
	cr_assert(fclose(file) == 0);
}

struct store *quick_store(const char *name)
{
	static struct span empty; /* copying it is faster than making it */
	const char *path = scratch_path(name);
	struct error err;
	struct store *store;

	write_bytes(path, empty.at ? empty : span_of(""));
	store = store_open(path, STORE_CREATE, NULL, &err);
	cr_assert(store != NULL, "%s", err.message);
	if (!empty.at)
		empty = read_whole(path);
	db_script(store, "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
	return store;
}

bool ingest_file(struct store *store, const char *path)
{
	struct ingest *ingest = ingest_new(store, &(struct ingest_options){ 0 });
	struct parser *parser = parser_new(ingest_sink(ingest));
	struct error err;
	bool is_log =
		parser_read_paths(parser, &path, 1, &err) == 0 && parser_finish(parser, &err) == 0;

	cr_assert(!is_log || ingest_commit(ingest, UNKNOWN, &err) == 0, "%s", err.message);
	parser_free(parser);
	ingest_free(ingest);
	return is_log;
}

static int print_row(void *out, int count, char **values, char **names)
{
	for (int i = 0; i < count; i++)
		if (values[i] && strcmp(names[i], "revision") != 0 &&
		    strcmp(names[i], "updated_at") != 0 && strcmp(names[i], "used_columns") != 0)
			fprintf(out, "%s=%s ", names[i], values[i]);
	return fputc('\n', out) == EOF;
}

char *rows_of(struct store *store, const char *sql)
{
	char *text;
	size_t size;
	FILE *out = must_exist(open_memstream(&text, &size));

	cr_assert(sqlite3_exec(store->db, sql, print_row, out, NULL) == SQLITE_OK, "%s",
		  sqlite3_errmsg(store->db));
	fclose(out);
	return text;
}

char *all_rows(struct store *store)
{
	static const char *const others[] = { "stored_runs",   "figures",   "findings", "captions",
					      "pause_details", "landmarks", "digests" };
	sqlite3_str *script = sqlite3_str_new(NULL);
	char *sql, *rows;

	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		sqlite3_str_appendf(script, "SELECT %Q AS type, * FROM %s;",
				    event_columns[type].table, event_columns[type].table);
	for (size_t i = 0; i < COUNT_OF(others); i++)
		sqlite3_str_appendf(script, "SELECT * FROM %s;", others[i]);
	sql = sqlite3_str_finish(script);
	rows = rows_of(store, sql);
	sqlite3_free(sql);
	return rows;
}

const char *ask(const char *sql)
{
	const char *out = shell_ok("sqlite3 -init /dev/null -batch h.db <<'END'\n%s;\nEND", sql);

	return keep(xstrndup(out, *out ? strlen(out) - 1 : 0));
}

void expect_refusal(const char *command, const char *message)
{
	struct outcome outcome = shell("%s", command);

	cr_expect(outcome.status == 2, "status %d from: %s", outcome.status, command);
	cr_expect_str_empty(outcome.out, "output from: %s", command);
	expect_contains(outcome.err, message);
}
