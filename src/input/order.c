#include "input/order.h"

#include "base/memory.h"

#include <stdlib.h>

/* For the stamps of different threads. */
#define CLOCK_SLACK_NS NS_PER_S
/* A cycle that began in the file before goes on under its older id. */
#define OLDEST_OPEN_CYCLE 1000

/* Better ones first. */
enum link_grade {
	LINK_SEAMLESS, /* the GC id or the old generation goes on where it was */
	LINK_PLAUSIBLE,
	LINK_OVER_GAP,
	LINK_NONE
};

struct link {
	size_t from, to;
	enum link_grade grade;
	bool is_stranger; /* named unlike its predecessor */
	int64_t distance, id_distance;
};

static bool differ(int64_t a, int64_t b)
{
	return known(a) && known(b) && a != b;
}

static bool may_be_one_jvm(const struct edge *tail, const struct edge *head)
{
	return !differ(tail->format, head->format) && !differ(tail->collector, head->collector) &&
	       !differ(tail->pid, head->pid) && !differ(tail->host_hash, head->host_hash) &&
	       !differ(tail->heap_class, head->heap_class);
}

static bool comes_later(const struct extent *from, const struct extent *to)
{
	int64_t silence_ns = minus(to->head.time_ns, from->tail.time_ns);
	int64_t id_step = minus(to->head.gc_id, from->tail.gc_id);

	if (known(silence_ns) && (silence_ns < -CLOCK_SLACK_NS ||
				  (to->one_run && to->tail.time_ns < from->tail.time_ns) ||
				  (from->one_run && to->head.time_ns < from->head.time_ns) ||
				  (silence_ns < 0 && -silence_ns > to->longest_silence_ns)))
		return false;
	return !known(id_step) || (id_step > -OLDEST_OPEN_CYCLE &&
				   (!to->one_run || to->tail.gc_id >= from->tail.gc_id ||
				    (known(silence_ns) && silence_ns < CLOCK_SLACK_NS)));
}

/* Whether wall clock and uptime say that the JVM started at the same moment, drift apart. */
static bool starts_agree(const struct edge *tail, const struct edge *head)
{
	int64_t passed_ns = minus(head->uptime_ns, tail->uptime_ns);
	int64_t drift_ns = minus(minus(head->wall_ns, tail->wall_ns), passed_ns);

	return !known(drift_ns) || llabs(drift_ns) <= CLOCK_SLACK_NS / 4 + llabs(passed_ns) / 2000;
}

/* Without GC ids, a missing file shows as a silence unlike any inside its neighbours. */
static bool is_long_silence(const struct extent *from, const struct extent *to)
{
	int64_t silence_ns = minus(to->head.time_ns, from->tail.time_ns);
	int64_t usual_ns = max_known(from->longest_silence_ns, to->longest_silence_ns);
	int64_t file_ns = from->one_run ? minus(from->tail.time_ns, from->head.time_ns) : 0;

	return known(usual_ns) && silence_ns / 2 > usual_ns && silence_ns > file_ns / 4;
}

static enum link_grade grade_link(const struct extent *from, const struct extent *to)
{
	const struct edge *tail = &from->tail, *head = &to->head;
	int64_t id_step = minus(head->gc_id, tail->gc_id);
	bool old_goes_on = tail->old_bytes > 0 && tail->old_bytes == head->old_bytes;

	/* The first collection may end in the file after the header. */
	if (to->from_start && (from->holds_pause || !from->from_start))
		return LINK_NONE;
	if (!may_be_one_jvm(tail, head) || !comes_later(from, to) ||
	    (from->holds_pause && to->holds_pause && known(tail->time_ns) != known(head->time_ns)))
		return LINK_NONE;
	/* The wall clock may have been stepped between the two. */
	if (!starts_agree(tail, head))
		return (id_step == 1 || old_goes_on) && !is_long_silence(from, to) ? LINK_PLAUSIBLE
										   : LINK_NONE;
	if (id_step == 0 || id_step == 1 || old_goes_on)
		return LINK_SEAMLESS;
	if (known(id_step))
		return id_step > 1 ? LINK_OVER_GAP : LINK_PLAUSIBLE;
	return from->holds_pause && to->holds_pause && is_long_silence(from, to) ? LINK_OVER_GAP
										 : LINK_PLAUSIBLE;
}

/* The path up to the first dot of the file's name: gc.log.3.gz and gc.log share it. */
static size_t stem_length(const char *path)
{
	const char *name = strrchr(path, '/');

	name = name ? name : path;
	return (size_t)(name - path) + strcspn(name, ".");
}

bool named_alike(const char *a, const char *b)
{
	return stem_length(a) == stem_length(b) && memcmp(a, b, stem_length(a)) == 0;
}

static struct link link_between(const struct pieces *pieces, const struct extent *extents,
				size_t from, size_t to)
{
	const struct edge *tail = &extents[from].tail, *head = &extents[to].head;
	struct link link = { from, to, grade_link(&extents[from], &extents[to]) };
	bool start_is_known =
		known(tail->uptime_ns) && known(tail->wall_ns) && known(head->wall_ns);

	if (link.grade == LINK_NONE)
		return link;
	link.is_stranger = !named_alike(pieces->items[from].name, pieces->items[to].name);
	link.id_distance = llabs(known_or(minus(head->gc_id, tail->gc_id), 0));
	link.distance = llabs(known_or(minus(head->time_ns, tail->time_ns),
				       known_or(minus(head->gc_id, tail->gc_id),
						(int64_t)(to > from ? to - from : pieces->count))));
	/* Nothing speaks for joining two unlike files with a hole, or no clock, between them. */
	if (link.is_stranger && !start_is_known && link.grade != LINK_SEAMLESS &&
	    (link.grade == LINK_OVER_GAP || !known(tail->time_ns) || !known(head->time_ns)))
		link.grade = LINK_NONE;
	/* Without a clock, a file that goes on seamlessly is nearer than any other. */
	if (link.grade == LINK_SEAMLESS && !known(tail->time_ns) && !known(tail->gc_id))
		link.distance = 0;
	return link;
}

static int compare(int64_t a, int64_t b)
{
	return (a > b) - (a < b);
}

static int by_merit(const void *a, const void *b)
{
	const struct link *left = a, *right = b;
	int order = compare(left->is_stranger && left->grade != LINK_SEAMLESS,
			    right->is_stranger && right->grade != LINK_SEAMLESS);

	order = order ? order : compare(left->distance, right->distance);
	order = order ? order : compare(left->id_distance, right->id_distance);
	order = order ? order : compare(left->grade, right->grade);
	order = order ? order : compare(left->is_stranger, right->is_stranger);
	return order ? order : compare((int64_t)left->to, (int64_t)right->to);
}

static bool takes_part(const struct extent *extent)
{
	return extent->holds_log && !extent->is_redundant;
}

/* A lone header or heap summary fits anywhere, so it may only extend a finished chain. */
static bool may_link(const struct extent *extent, bool even_blank)
{
	return takes_part(extent) &&
	       (even_blank || extent->holds_pause || known(extent->head.time_ns));
}

/* The best free predecessor of a piece; its grade is LINK_NONE when there is none. */
static struct link best_link_to(const struct pieces *pieces, const struct extent *extents,
				size_t to, bool even_blank)
{
	struct link best = { .grade = LINK_NONE };

	for (size_t from = 0; from < pieces->count; from++) {
		struct link link;

		if (!may_link(&extents[from], even_blank) || extents[from].next != NO_PIECE ||
		    from == to)
			continue;
		link = link_between(pieces, extents, from, to);
		if (link.grade != LINK_NONE &&
		    (best.grade == LINK_NONE || by_merit(&link, &best) < 0) &&
		    !extent_leads_to(extents, to, from))
			best = link;
	}
	return best;
}

/* Each piece asks for its best predecessor, and the best of those who ask gets it. */
static bool link_one_round(const struct pieces *pieces, struct extent *extents, bool even_blank)
{
	struct link *links = xcalloc(pieces->count, sizeof *links);
	size_t count = 0;

	for (size_t to = 0; to < pieces->count; to++) {
		if (!may_link(&extents[to], even_blank) || extents[to].previous != NO_PIECE)
			continue;
		links[count] = best_link_to(pieces, extents, to, even_blank);
		count += links[count].grade != LINK_NONE;
	}
	qsort(links, count, sizeof *links, by_merit);
	for (const struct link *link = links; link < links + count; link++) {
		if (extents[link->from].next != NO_PIECE ||
		    extent_leads_to(extents, link->to, link->from))
			continue;
		extents[link->from].next = link->to;
		extents[link->to].previous = link->from;
		extents[link->to].follows_gap = link->grade == LINK_OVER_GAP;
	}
	free(links);
	return count > 0;
}

static int by_date(const void *a, const void *b, void *context)
{
	const struct extent *extents = context;
	size_t left = *(const size_t *)a, right = *(const size_t *)b;
	int order = compare(extents[left].head.wall_ns, extents[right].head.wall_ns);

	return order ? order : compare((int64_t)left, (int64_t)right);
}

size_t *order_pieces(const struct pieces *pieces, struct extent *extents)
{
	size_t *firsts = xcalloc(pieces->count + 1, sizeof *firsts), count = 0;
	bool all_dated = true;

	while (link_one_round(pieces, extents, false) || link_one_round(pieces, extents, true))
		;
	for (size_t i = 0; i < pieces->count; i++) {
		if (takes_part(&extents[i]) && extents[i].previous == NO_PIECE) {
			firsts[count++] = i;
			all_dated &= known(extents[i].head.wall_ns);
		}
	}
	if (all_dated)
		qsort_r(firsts, count, sizeof *firsts, by_date, extents);
	firsts[count] = NO_PIECE;
	return firsts;
}
