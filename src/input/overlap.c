#include "input/overlap.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

#define LENGTH_SLOTS 256
/* The end of a pause is worked out from stamps that are rounded. */
#define ROUNDING_NS (2 * NS_PER_MS)

struct landmark {
	uint64_t hash;
	size_t piece;
};

/* The landmark of `guest` is line `line` of `host`. */
struct sighting {
	size_t host, guest;
	int64_t line;
	int64_t shared_lines; /* from there on; 0 when the two part ways */
};

struct search {
	const struct pieces *pieces;
	struct extent *extents;
	struct landmark *landmarks; /* sorted */
	size_t landmark_count, host;
	size_t *last_host_plus_one; /* of each piece's sightings */
	struct sighting *items;
	size_t count, capacity;
	bool is_landmark_length[LENGTH_SLOTS];
};

struct digest {
	int64_t first_line, last_line;
	uint64_t hash;
};

static int by_hash(const void *a, const void *b)
{
	return compare_numbers((int64_t)((const struct landmark *)a)->hash,
			       (int64_t)((const struct landmark *)b)->hash);
}

static int look_for_landmarks(void *context, const struct line *line)
{
	struct search *search = context;
	const struct landmark *end = search->landmarks + search->landmark_count, *found;
	struct landmark key;

	search->extents[search->host].line_count = line->number - (line->ending != LINE_WHOLE);
	if (!search->is_landmark_length[span_length(line->text) % LENGTH_SLOTS])
		return 0;
	key.hash = hash_span(0, line->text);
	found = bsearch(&key, search->landmarks, search->landmark_count, sizeof key, by_hash);
	while (found && found > search->landmarks && found[-1].hash == key.hash)
		found--;
	for (; found && found < end && found->hash == key.hash; found++) {
		if (found->piece == search->host ||
		    search->last_host_plus_one[found->piece] == search->host + 1)
			continue;
		search->last_host_plus_one[found->piece] = search->host + 1;
		*APPEND(search) = (struct sighting){ search->host, found->piece, line->number };
	}
	return 0;
}

static int digest_line(void *context, const struct line *line)
{
	struct digest *digest = context;

	if (line->number > digest->last_line)
		return 1;
	if (line->number >= digest->first_line)
		digest->hash = hash_span(digest->hash, line->text);
	return 0;
}

static int64_t lines_from(const struct extent *extent, int64_t line)
{
	return max_known(extent->line_count - line + 1, 1);
}

static int verify(const struct search *search, struct sighting *sighting, struct error *err)
{
	const struct extent *guest = &search->extents[sighting->guest];
	int64_t count = min_known(lines_from(&search->extents[sighting->host], sighting->line),
				  lines_from(guest, guest->landmark_line));
	struct digest in_host = { sighting->line, sighting->line + count - 1 };
	struct digest in_guest = { guest->landmark_line, guest->landmark_line + count - 1 };

	if (pieces_read(search->pieces, sighting->host, digest_line, &in_host, err) < 0 ||
	    pieces_read(search->pieces, sighting->guest, digest_line, &in_guest, err) < 0)
		return -1;
	sighting->shared_lines = in_host.hash == in_guest.hash ? count : 0;
	return 0;
}

static bool guest_adds_nothing(const struct search *search, const struct sighting *sighting)
{
	const struct extent *host = &search->extents[sighting->host];
	const struct extent *guest = &search->extents[sighting->guest];
	int64_t host_lines = lines_from(host, sighting->line);
	int64_t guest_lines = lines_from(guest, guest->landmark_line);

	if (guest_lines != host_lines)
		return guest_lines < host_lines;
	/* Of two that end alike, keep the one that begins earlier, or else the first. */
	if (guest->landmark_line != sighting->line)
		return guest->landmark_line < sighting->line ||
		       sighting->line != host->landmark_line;
	return sighting->guest > sighting->host || sighting->line != host->landmark_line;
}

static bool is_live(const struct search *search, const struct sighting *sighting)
{
	return !search->extents[sighting->host].is_redundant &&
	       !search->extents[sighting->guest].is_redundant;
}

static int by_most_shared(const void *a, const void *b)
{
	const struct sighting *left = a, *right = b;

	return compare_numbers(right->shared_lines, left->shared_lines);
}

static void link_overlapping(struct search *search)
{
	if (search->count > 0)
		qsort(search->items, search->count, sizeof *search->items, by_most_shared);
	for (size_t i = 0; i < search->count; i++) {
		const struct sighting *sighting = &search->items[i];
		struct extent *host = &search->extents[sighting->host];
		struct extent *guest = &search->extents[sighting->guest];

		if (sighting->shared_lines == 0 || !is_live(search, sighting) ||
		    guest->repeated_lines > 0 ||
		    (host->next == NO_PIECE &&
		     !extent_link(search->extents, sighting->host, sighting->guest)))
			continue;
		guest->repeated_lines = guest->landmark_line + sighting->shared_lines - 1;
	}
}

static int settle(struct search *search, struct error *err)
{
	for (size_t i = 0; i < search->count; i++) {
		struct sighting *sighting = &search->items[i];

		if (is_live(search, sighting) && verify(search, sighting, err) < 0)
			return -1;
		if (sighting->shared_lines > 0 && guest_adds_nothing(search, sighting))
			search->extents[sighting->guest].is_redundant = true;
	}
	link_overlapping(search);
	return 0;
}

struct piece_period {
	int64_t from_ns, to_ns;
	size_t piece;
};

static int by_beginning(const void *a, const void *b)
{
	const struct piece_period *left = a, *right = b;

	return compare_numbers(left->from_ns, right->from_ns);
}

/* Rotation may cut a pause in two, but only copies both hold its end. */
static struct piece_period period_of(const struct extent *extents, size_t piece, bool by_pauses)
{
	const struct segment *run = &extents[piece].head;
	int64_t from_ns =
		by_pauses ? minus(run->first.pause_end_ns, ROUNDING_NS) : run->first.time_ns;
	int64_t to_ns = by_pauses ? run->last.pause_end_ns : run->last.time_ns;

	if (!extents[piece].one_run || extents[piece].sibling != NO_PIECE || !known(from_ns) ||
	    !known(to_ns))
		return (struct piece_period){ INT64_MIN, INT64_MAX, piece };
	return (struct piece_period){ from_ns, to_ns, piece };
}

/* A rotated set, whose pieces follow one another in time, needs no further reading. */
static bool *find_concurrent(const struct extent *extents, size_t piece_count)
{
	struct piece_period *periods = xcalloc(piece_count, sizeof *periods);
	bool *is_concurrent = xcalloc(piece_count, sizeof *is_concurrent);
	bool by_pauses = true, is_unbroken = true;
	int64_t reached_ns = INT64_MIN;
	size_t count = 0;

	for (size_t i = 0; i < piece_count; i++)
		by_pauses &= !extents[i].holds_log || extents[i].head.pause_count > 0;
	for (size_t i = 0; i < piece_count; i++)
		if (extents[i].holds_log)
			periods[count++] = period_of(extents, i, by_pauses);
	qsort(periods, count, sizeof *periods, by_beginning);
	for (size_t i = 1; i < count; i++)
		is_unbroken &= segment_succession(&extents[periods[i - 1].piece].tail,
						  &extents[periods[i].piece].head, NEAR_SET)
				       .kind == FOLLOWS;
	for (size_t i = 0; i < count; i++) {
		is_concurrent[periods[i].piece] =
			(extents[periods[i].piece].is_partial && !is_unbroken) ||
			(i > 0 && periods[i].from_ns <= reached_ns) ||
			(i + 1 < count && periods[i + 1].from_ns <= periods[i].to_ns);
		reached_ns = max_known(reached_ns, periods[i].to_ns);
	}
	free(periods);
	return is_concurrent;
}

static int search_in(struct search *search, size_t host, struct error *err)
{
	search->host = host;
	return pieces_read(search->pieces, host, look_for_landmarks, search, err);
}

int overlap_find(const struct pieces *pieces, struct extent *extents, struct error *err)
{
	struct search search = { pieces, extents, xcalloc(pieces->count, sizeof(struct landmark)),
				 .last_host_plus_one = xcalloc(pieces->count, sizeof(size_t)) };
	bool *is_concurrent = find_concurrent(extents, pieces->count);
	int status = 0;

	for (size_t i = 0; i < pieces->count; i++) {
		if (!extents[i].holds_log)
			continue;
		search.landmarks[search.landmark_count++] =
			(struct landmark){ extents[i].landmark_hash, i };
		search.is_landmark_length[extents[i].landmark_length % LENGTH_SLOTS] = true;
	}
	qsort(search.landmarks, search.landmark_count, sizeof *search.landmarks, by_hash);
	for (size_t i = 0; i < pieces->count && status == 0; i++)
		if (is_concurrent[i])
			status = search_in(&search, i, err);
	/* The search also counts the lines. */
	for (size_t i = 0; i < search.count && status == 0; i++) {
		if (!is_concurrent[search.items[i].guest]) {
			is_concurrent[search.items[i].guest] = true;
			status = search_in(&search, search.items[i].guest, err);
		}
	}
	if (status == 0)
		status = settle(&search, err);
	free(is_concurrent);
	free(search.landmarks);
	free(search.last_host_plus_one);
	free(search.items);
	return status;
}
