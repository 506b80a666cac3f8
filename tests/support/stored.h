/* For the tests of the store. What these return is freed when the test's process ends. */
#ifndef GCSIFT_TESTS_STORED_H
#define GCSIFT_TESTS_STORED_H

#include "base/span.h"
#include "store/store.h"
#include "support/shell.h"

/* The start of a shell command: `log SEED FIRST COUNT` prints a stretch of a synthetic log. */
#define WITH_LOG "log() { \"$SOURCE/tests/store/synthetic-log\" \"$@\"; }; "

/* Likewise: `reader ARGUMENT...` runs gcsift without write access to the test's folder. */
#define WITH_READER                                                                                              \
	"reader() ( cp \"$(command -v gcsift)\" .; chmod a-w h.db*; chmod 555 .; trap 'chmod u+w . h.db*' EXIT;" \
	"$([ $(id -u) = 0 ] && echo setpriv --reuid=65534 --regid=65534 --clear-groups) ./gcsift \"$@\" ); "

/* Every file under fixtures/ that may be a plain log, as absolute paths. Ends with NULL. */
const char *const *fixture_files(void);
struct span read_whole(const char *path);
void write_bytes(const char *path, struct span bytes);

/* A new, empty database in the test's folder that does not wait for the disk. */
struct store *quick_store(const char *name);
/* False when the file holds no GC log. */
bool ingest_file(struct store *store, const char *path);
/* The rows as text, one a line. The caller frees them. */
char *rows_of(struct store *store, const char *sql);
/* Those of every table, but for when and how often each run was written. */
char *all_rows(struct store *store);

/* The answer of the sqlite3 shell on h.db in the test's folder, without its last newline. */
const char *ask(const char *sql);
#define expect_answer(sql, answer) cr_expect_str_eq(ask(sql), answer, "%s: %s", sql, ask(sql))

/* Status 2, no output, and a message with that text. */
void expect_refusal(const char *command, const char *message);

#endif
