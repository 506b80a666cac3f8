/* Properties of ingest, on every fixture. STORE_SEED and STORE_ROUNDS widen the search. */
#include "base/hash.h"
#include "base/memory.h"
#include "support/stored.h"

#include <stdlib.h>

#define CUTS 5

#define PAUSES "SELECT run_id, pause_ms, heap_after_bytes FROM pauses ORDER BY id"

static uint64_t setting(const char *name, uint64_t otherwise)
{
	const char *text = getenv(name);

	return text ? strtoull(text, NULL, 10) : otherwise;
}

static int compare_sizes(const void *a, const void *b)
{
	return (*(const size_t *)a > *(const size_t *)b) -
	       (*(const size_t *)a < *(const size_t *)b);
}

/* One cut lies in the header, where least is known of the run. */
static void choose_cuts(uint64_t *random, size_t length, size_t cuts[CUTS])
{
	for (size_t i = 0; i < CUTS; i++)
		cuts[i] = random_below(random, i == 0 && length > 1000 ? 1000 : length + 1);
	qsort(cuts, CUTS, sizeof *cuts, compare_sizes);
}

static bool ingest_part(struct store *store, const char *name, struct span log, size_t from,
			size_t to)
{
	write_bytes(scratch_path(name), (struct span){ log.at + from, log.at + to });
	return ingest_file(store, scratch_path(name));
}

/* Frees `got`. Shows the first row that differs. */
static void expect_rows(char *got, const char *wanted, const char *path, const size_t cuts[CUTS])
{
	size_t at = 0;

	while (got[at] && got[at] == wanted[at])
		at++;
	while (at > 0 && got[at - 1] != '\n')
		at--;
	cr_expect(strcmp(got, wanted) == 0,
		  "%s cut at %zu %zu %zu %zu %zu:\n   got %.*s\nwanted %.*s", strrchr(path, '/'),
		  cuts[0], cuts[1], cuts[2], cuts[3], cuts[4], (int)strcspn(got + at, "\n") % 500,
		  got + at, (int)strcspn(wanted + at, "\n") % 500, wanted + at);
	free(got);
}

typedef void trial(const char *path, struct span log, struct store *whole, uint64_t *random);

static void try_every_fixture(trial *try)
{
	for (const char *const *path = fixture_files(); *path; path++) {
		struct span log = read_whole(*path);
		uint64_t random = hash_span(setting("STORE_SEED", 1), log);
		struct store *whole = quick_store("whole.db");

		if (ingest_part(whole, "gc.log", log, 0, span_length(log)))
			for (uint64_t round = setting("STORE_ROUNDS", 1); round > 0; round--)
				try(*path, log, whole, &random);
		store_close(whole);
	}
}

static void grow(const char *path, struct span log, struct store *whole, uint64_t *random)
{
	struct store *store = quick_store("grown.db");
	char *wanted = all_rows(whole);
	size_t cuts[CUTS];

	choose_cuts(random, span_length(log), cuts);
	for (size_t i = 0; i < CUTS; i++)
		ingest_part(store, "gc.log", log, 0, cuts[i]);
	ingest_part(store, "gc.log", log, 0, span_length(log));
	expect_rows(all_rows(store), wanted, path, cuts);
	free(wanted);
	store_close(store);
}

Test(growth, a_log_ingested_as_it_grows_ends_with_the_rows_of_the_whole)
{
	try_every_fixture(grow);
}

static size_t line_start(struct span log, size_t at)
{
	while (at > 0 && log.at[at - 1] != '\n')
		at--;
	return at;
}

static void repeat_parts(const char *path, struct span log, struct store *whole, uint64_t *random)
{
	const char *events =
		PAUSES "; SELECT run_id, count(*) FROM safepoints GROUP BY 1;"
		       "SELECT run_id, count(*) FROM cycles GROUP BY 1;"
		       "SELECT run_id, count(*) FROM samples GROUP BY 1;"
		       "SELECT run_id, count(*) FROM gaps GROUP BY 1;"
		       "SELECT id, elapsed_s, allocated_bytes FROM runs WHERE pause_count > 0";
	struct store *store = quick_store("repeated.db");
	char *wanted = rows_of(whole, events);
	size_t cuts[CUTS];

	choose_cuts(random, span_length(log), cuts);
	ingest_part(store, "gc.log", log, 0, span_length(log));
	ingest_part(store, "gc.log.0", log, 0, cuts[1]);
	ingest_part(store, "gc.log.1", log, line_start(log, cuts[2]), cuts[4]);
	ingest_part(store, "gc.log.2", log, line_start(log, cuts[3]), span_length(log));
	expect_rows(rows_of(store, events), wanted, path, cuts);
	free(wanted);
	store_close(store);
}

Test(growth, any_part_of_a_stored_log_adds_nothing)
{
	try_every_fixture(repeat_parts);
}

/* The parts may be stored as several runs for a while. The whole must unite them. */
static void shuffle_parts(const char *path, struct span log, struct store *whole, uint64_t *random)
{
	const char *pauses =
		"SELECT pause_ms, heap_after_bytes FROM pauses ORDER BY 1, 2;"
		"SELECT pause_count, elapsed_s, allocated_bytes FROM runs WHERE pause_count > 0 ORDER BY 1, 2";
	struct store *store = quick_store("shuffled.db");
	char *wanted = rows_of(whole, pauses);
	size_t cuts[CUTS], first, stride, length;

	choose_cuts(random, span_length(log), cuts);
	first = cuts[0] % 3, stride = 1 + cuts[1] % 2, length = 1 + cuts[2] % 2;
	for (size_t turn = 0; turn < 3; turn++) {
		size_t from = (first + turn * stride) % 3;

		ingest_part(store, "gc.log", log, line_start(log, cuts[from]),
			    line_start(log, cuts[from + length]));
	}
	ingest_part(store, "gc.log", log, 0, span_length(log));
	expect_rows(rows_of(store, pauses), wanted, path, cuts);
	free(wanted);
	store_close(store);
}

Test(growth, parts_in_any_order_and_then_the_whole_give_each_pause_once)
{
	try_every_fixture(shuffle_parts);
}

#define COUNTS \
	"SELECT count(*) FROM safepoints; SELECT count(*) FROM stalls; SELECT count(*) FROM cycles"

/* Against the same parts in a store where each is made to match no other. */
static void join_parts(const char *path, struct span log, struct store *whole, uint64_t *random)
{
	struct store *joined = quick_store("joined.db"), *apart = quick_store("apart.db");
	size_t cuts[CUTS];
	char *wanted;

	(void)whole;
	choose_cuts(random, span_length(log), cuts);
	for (size_t turn = 0; turn < CUTS; turn++) {
		size_t part = (cuts[0] + turn * (1 + cuts[1] % (CUTS - 1))) % CUTS;
		size_t from = part ? line_start(log, cuts[part]) : 0;
		size_t to = part + 1 < CUTS ? line_start(log, cuts[part + 1]) : span_length(log);

		ingest_part(joined, "gc.log", log, from, to);
		ingest_part(apart, "gc.log", log, from, to);
		free(rows_of(apart, "UPDATE stored_runs SET format = 'apart'"));
	}
	wanted = rows_of(apart, COUNTS);
	expect_rows(rows_of(joined, COUNTS), wanted, path, cuts);
	free(wanted);
	store_close(joined);
	store_close(apart);
}

Test(growth, joining_parts_that_do_not_overlap_loses_nothing)
{
	try_every_fixture(join_parts);
}

Test(growth, times_of_zero_that_a_cut_took_come_back)
{
	static const char log[] =
		"1.000: [GC 900K->54K(4096K), 0.0010 secs]\n"
		"2.000: [GC 950K->58K(4096K), 0.0012 secs] [Times: user=0.00 sys=0.00, real=0.00 secs]\n";
	struct store *store = quick_store("grown.db");
	char *rows;

	ingest_part(store, "gc.log", span_of(log), 0, strstr(log, " sys=") - log + 1);
	ingest_part(store, "gc.log", span_of(log), 0, strlen(log));
	rows = rows_of(store, "SELECT count(sys_ms) AS n FROM pauses");
	cr_expect_str_eq(rows, "n=1 \n");
	free(rows);
	store_close(store);
}

Test(growth, so_does_one_that_was_cut_before_a_gap)
{
	shell_ok(
		"f=$JVM/jdk8-cms-overflow-datestamps.log; add() { gcsift ingest --db h.db; };"
		"grep -m1 real= $f | sed 's/real=0.*/real=0.0/' | tr -d '\\n' | add; tail -n 30 $f | add; add <$f");
	expect_answer(
		"SELECT printf('real=%.2f', real_ms / 1000) FROM pauses ORDER BY id LIMIT 1",
		shell_ok(
			"grep -o -m1 'real=[0-9.]*' $JVM/jdk8-cms-overflow-datestamps.log | tr -d '\\n'"));
}

Test(growth, a_duration_that_a_cut_shortened_is_completed)
{
	static const char log[] = "1.000: [GC pause (young) 90M->54M(256M), 0.0010 secs]\n"
				  "1.465: [GC concurrent-mark-start]\n"
				  "1.467: [GC concurrent-mark-end, 0.0018356 secs]\n";
	struct store *store = quick_store("grown.db");
	char *rows;

	ingest_part(store, "gc.log", span_of(log), 0, strstr(log, "8356") - log);
	ingest_part(store, "gc.log", span_of(log), 0, strlen(log));
	rows = rows_of(store, "SELECT duration_ms FROM cycles WHERE step = 'mark'");
	cr_expect_str_eq(rows, "duration_ms=1.8356 \n");
	free(rows);
	store_close(store);
}

/* Its blocks are known by their hash, which no fixture is long enough for. */
Test(growth, a_long_log_grows_to_the_rows_of_the_whole)
{
	static const char *const names[] = { "/jdk17-g1-leak-gcstar",
					     "/jdk21-zgc-gen-steady-gcstar",
					     "/jdk8-cms-overflow-datestamps" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct store *whole = quick_store("whole.db");
		uint64_t random = setting("STORE_SEED", 1);
		struct span log;

		shell_ok(
			"TZ=UTC awk -v megabytes=2 -f $SOURCE/tests/bench/tile.awk $JVM%s.log >long",
			names[i]);
		log = read_whole(scratch_path("long"));
		ingest_part(whole, "gc.log", log, 0, span_length(log));
		for (uint64_t round = setting("STORE_ROUNDS", 1); round > 0; round--)
			grow(names[i], log, whole, &random);
		store_close(whole);
	}
}
