/*
 * A log cut at random lines gives one answer whole, in pieces named together, through cat and
 * ingested piece by piece. CUT_SEED and CUT_ROUNDS vary the cuts.
 */
#include "base/memory.h"
#include "model/gc_ids.h"
#include "support/shell.h"
#include "support/stored.h"

#include <stdio.h>
#include <stdlib.h>

#define PIECES 4
#define ASK                                                                         \
	"gcsift query --format csv 'SELECT (SELECT count(*) FROM runs), count(*), " \
	"round(total(pause_ms), 2), (SELECT count(*) FROM gaps) FROM pauses'"

struct answer {
	long runs, pauses, gaps;
	double pause_ms;
};

enum way {
	WHOLE,
	THROUGH_CAT,
	NAMED,
	INGESTED,
	WAY_COUNT
};

static uint64_t setting(const char *name, uint64_t otherwise)
{
	const char *text = getenv(name);

	return text ? strtoull(text, NULL, 10) : otherwise;
}

/* A legacy record spans lines, and one that is cut in two is a documented exception. */
static bool may_cut_before(struct span rest, bool has_ids)
{
	const char *end = memchr(rest.at, '\n', span_length(rest));
	struct span line = { rest.at, end ? end : rest.end };

	if (has_ids)
		return span_find(line, "GC(");
	return *line.at >= '0' && *line.at <= '9' && !span_find(line, "[GC concurrent") &&
	       (span_find(line, ": [GC ") || span_find(line, ": [Full GC"));
}

static int by_address(const void *a, const void *b)
{
	const char *left = *(const char *const *)a, *right = *(const char *const *)b;

	return (left > right) - (left < right);
}

/* False if the log has too few places for it. */
static bool choose_cuts(struct span log, bool has_ids, uint64_t *seed, const char **cuts)
{
	const char **places = keep(xcalloc(span_length(log), sizeof *places));
	size_t count = 0;

	for (const char *at = log.at + 1; at < log.end; at++)
		if (at[-1] == '\n' && may_cut_before((struct span){ at, log.end }, has_ids))
			places[count++] = at;
	if (count < PIECES)
		return false;
	for (size_t i = 1; i < PIECES; i++) {
		size_t chosen = random_below(seed, count--);

		cuts[i] = places[chosen];
		places[chosen] = places[count];
	}
	cuts[0] = log.at;
	cuts[PIECES] = log.end;
	qsort(cuts, PIECES + 1, sizeof *cuts, by_address);
	return true;
}

static void ask_each_way(const char *path, struct answer *answers)
{
	char *text = keep(xstrdup(shell_ok(
		"rm -f h.db; for piece in gc.log.*; do gcsift ingest --db h.db $piece; done >&2; "
		"{ " ASK " %s; cat gc.log.* | " ASK "; " ASK " $(ls -r gc.log.*); " ASK
		" --db h.db; } | grep '^[0-9]' | tr , ' '; rm gc.log.*",
		path)));

	for (struct answer *answer = answers; answer < answers + WAY_COUNT; answer++) {
		answer->runs = strtol(text, &text, 10);
		answer->pauses = strtol(text, &text, 10);
		answer->pause_ms = strtod(text, &text);
		answer->gaps = strtol(text, &text, 10);
	}
}

static void expect_same(struct answer got, struct answer expected, bool gaps_too, const char *way,
			const char *what)
{
	cr_expect(got.runs == 1 && got.pauses == expected.pauses &&
			  got.pause_ms == expected.pause_ms &&
			  (!gaps_too || got.gaps == expected.gaps),
		  "%s, %s: %ld runs, %ld pauses for %ld, %ld gaps for %ld", what, way, got.runs,
		  got.pauses, expected.pauses, got.gaps, expected.gaps);
}

/* With ids, the line that begins a collection of its own. A piece left out ends at no other. */
static const char *whole_collections_from(const char *at, struct span log, const char *limit)
{
	long highest = -1;

	for (const char *id = log.at; (id = span_find((struct span){ id, limit }, " GC(")); id++) {
		long number = strtol(id + 4, NULL, 10);
		const char *line = id, *end = memchr(id, '\n', (size_t)(log.end - id));

		while (line > log.at && line[-1] != '\n')
			line--;
		if (line >= at && number > highest &&
		    !span_find((struct span){ id, end ? end : log.end }, "Pause Full"))
			return line;
		highest = number > highest ? number : highest;
	}
	return NULL;
}

static long next_id(const char *text)
{
	return strtol(strstr(text, " GC(") + strlen(" GC("), NULL, 10);
}

static bool cut_and_compare(const char *path, bool leaves_out, uint64_t *seed)
{
	struct span log = read_whole(path);
	bool has_ids = span_find(log, " GC(");
	size_t left_out = leaves_out ? 1 + random_below(seed, PIECES - 2) : PIECES;
	struct answer answers[WAY_COUNT];
	const char *cuts[PIECES + 1];
	char *what;

	if (!choose_cuts(log, has_ids, seed, cuts))
		return false;
	for (size_t i = left_out; has_ids && leaves_out && i <= left_out + 1; i++)
		if (!(cuts[i] = whole_collections_from(cuts[i], log, cuts[i + 1])))
			return false;
	/* CMS, ZGC and Shenandoah leave a few ids unprinted, so a gap of no more may go unseen. */
	if (has_ids && leaves_out &&
	    (strstr(path, "-cms-") || strstr(path, "-zgc-") || strstr(path, "-shenandoah-")) &&
	    next_id(cuts[left_out + 1]) - next_id(cuts[left_out]) <= MAX_UNSEEN_IDS + 1)
		return false;
	for (size_t i = 0; i < PIECES; i++)
		if (i != left_out)
			write_bytes(scratch_path(keep(xasprintf("gc.log.%zu", i))),
				    (struct span){ cuts[i], cuts[i + 1] });
	ask_each_way(path, answers);
	what = keep(xasprintf("%s cut at bytes %td, %td and %td, without piece %zu", path,
			      cuts[1] - log.at, cuts[2] - log.at, cuts[3] - log.at, left_out));
	expect_same(answers[THROUGH_CAT], answers[leaves_out ? THROUGH_CAT : WHOLE], true,
		    "through cat", what);
	/* Without ids, cat hides a missing piece, and under G1 a quiet spell may pass for one. */
	expect_same(answers[NAMED], answers[THROUGH_CAT],
		    has_ids || !(leaves_out || strstr(path, "-g1-")), "named", what);
	expect_same(answers[INGESTED], answers[NAMED], true, "ingested", what);
	return true;
}

static void cut_every_fixture(bool leaves_out)
{
	uint64_t seed = setting("CUT_SEED", 1), rounds = setting("CUT_ROUNDS", 1), count = 0;

	for (uint64_t round = 0; round < rounds; round++)
		for (const char *const *path = fixture_files(); *path; path++)
			if (strstr(*path, "/jvm/jdk") && span_ends(span_of(*path), ".log"))
				count += cut_and_compare(*path, leaves_out, &seed);
	cr_expect(count >= 25 * rounds, "only %d logs were cut", (int)count);
}

Test(four_ways, every_piece_is_there)
{
	cut_every_fixture(false);
}

Test(four_ways, a_piece_is_left_out)
{
	cut_every_fixture(true);
}
