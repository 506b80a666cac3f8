#include "input/order.h"

#include "base/memory.h"
#include "input/rotated_name.h"

#include <stdlib.h>

/* A file is weighed against this many on either side of it in each sorting, and no more. */
#define REACH 24

enum sorting {
	BY_NUMBER_IN_SET,
	BY_TIME_IN_SET,
	BY_TIME_IN_FOLDER,
	BY_TIME,
	SORTING_COUNT
};

/* The beginning or the end of an extent that has no neighbour there yet. */
struct loose_end {
	size_t file;
	bool is_head;
	struct span group;
	int64_t writer, position;
};

struct link {
	size_t from, to;
	struct succession succession;
	bool is_chosen; /* by `to` */
};

struct ordering {
	struct extent *extents;
	struct rotated_name *names;
	size_t count;
	bool has_shared_file;
	struct {
		struct link *items;
		size_t count, capacity;
	} links;
	struct {
		struct neighbour *items;
		size_t count, capacity;
	} rivals;
};

static bool takes_part(const struct extent *extents, size_t index)
{
	return extents[extents[index].piece].holds_log &&
	       !extents[extents[index].piece].is_redundant;
}

static struct loose_end loose_end_of(const struct ordering *ordering, size_t file, bool is_head,
				     enum sorting sorting)
{
	const struct rotated_name *name = &ordering->names[file];
	const struct extent *extent = &ordering->extents[file];
	const struct segment_end *end = is_head ? &extent->head.first : &extent->tail.last;
	int64_t id = !is_head			   ? extent->tail.ids.highest
		     : extent->head.first_id_count ? extent->head.first_ids[0].id
						   : UNKNOWN;
	int64_t time_ns = known_or(end->wall_ns, end->time_ns);

	return (struct loose_end){
		file,
		is_head,
		sorting == BY_TIME	       ? span_of("")
		: sorting == BY_TIME_IN_FOLDER ? name->folder
					       : name->stem,
		ordering->has_shared_file ? extent->writer : UNKNOWN,
		sorting == BY_NUMBER_IN_SET ? name->number
					    : known_or(time_ns, known_or(id, end->old_bytes)),
	};
}

static int compare_groups(struct span a, struct span b)
{
	int order = compare_numbers((int64_t)span_length(a), (int64_t)span_length(b));

	return order ? order : memcmp(a.at, b.at, span_length(a));
}

static int by_position(const void *a, const void *b)
{
	const struct loose_end *left = a, *right = b;
	int order = compare_groups(left->group, right->group);

	order = order ? order : compare_numbers(left->writer, right->writer);
	order = order ? order : compare_numbers(left->position, right->position);
	order = order ? order : compare_numbers((int64_t)left->file, (int64_t)right->file);
	return order ? order : right->is_head - left->is_head;
}

static void weigh_link(struct ordering *ordering, size_t from, size_t to)
{
	const struct extent *extents = ordering->extents;
	struct link link = { from, to };

	if (extents[from].far_end == to || extents[from].piece == extents[to].piece ||
	    (ordering->has_shared_file && !may_be_equal(extents[from].writer, extents[to].writer)))
		return;
	link.succession =
		segment_succession(&extents[from].tail, &extents[to].head,
				   rotation_nearness(&ordering->names[from], &ordering->names[to]));
	/* Across a gap, any old JVM could pass for the sequel of a young one. */
	if (link.succession.kind == FOLLOWS ||
	    (link.succession.kind == FOLLOWS_AFTER_GAP &&
	     (known(extents[to].writer) || known(extents[to].head.first.start_ns))))
		*APPEND(&ordering->links) = link;
}

static void find_links(struct ordering *ordering, enum sorting sorting)
{
	struct loose_end *ends = xcalloc(2 * ordering->count, sizeof *ends);
	size_t count = 0;

	for (size_t i = 0; i < ordering->count; i++) {
		const struct extent *extent = &ordering->extents[i];

		if (takes_part(ordering->extents, i) && extent->previous == NO_PIECE)
			ends[count++] = loose_end_of(ordering, i, true, sorting);
		if (takes_part(ordering->extents, i) && extent->next == NO_PIECE)
			ends[count++] = loose_end_of(ordering, i, false, sorting);
	}
	qsort(ends, count, sizeof *ends, by_position);
	for (size_t head = 0; head < count; head++)
		for (size_t tail = head > REACH ? head - REACH : 0;
		     ends[head].is_head && tail < count && tail <= head + REACH; tail++)
			if (!ends[tail].is_head &&
			    compare_groups(ends[tail].group, ends[head].group) == 0)
				weigh_link(ordering, ends[tail].file, ends[head].file);
	free(ends);
}

static int by_later_file(const void *a, const void *b)
{
	const struct link *left = a, *right = b;
	int order = compare_numbers((int64_t)left->to, (int64_t)right->to);

	return order ? order : compare_numbers((int64_t)left->from, (int64_t)right->from);
}

static int by_earlier_file(const void *a, const void *b)
{
	const struct link *left = a, *right = b;
	int order = compare_numbers((int64_t)left->from, (int64_t)right->from);

	/* Those that were chosen come first. */
	order = order ? order : right->is_chosen - left->is_chosen;
	return order ? order : compare_numbers((int64_t)left->to, (int64_t)right->to);
}

static void drop_repeated_links(struct ordering *ordering)
{
	struct link *links = ordering->links.items;
	size_t kept = 0;

	qsort(links, ordering->links.count, sizeof *links, by_later_file);
	for (size_t i = 0; i < ordering->links.count; i++)
		if (kept == 0 || by_later_file(&links[kept - 1], &links[i]) != 0)
			links[kept++] = links[i];
	ordering->links.count = kept;
}

/* Fills the rivals from the links that share one end with the first. Returns how many do. */
static size_t gather_rivals(struct ordering *ordering, const struct link *first, bool come_before)
{
	const struct link *end = ordering->links.items + ordering->links.count;

	ordering->rivals.count = 0;
	for (const struct link *link = first;
	     link < end && (come_before ? link->to == first->to : link->from == first->from);
	     link++)
		*APPEND(&ordering->rivals) =
			(struct neighbour){ come_before ? &ordering->extents[link->from].tail
							: &ordering->extents[link->to].head,
					    link->succession };
	return ordering->rivals.count;
}

static size_t choose_predecessor(struct ordering *ordering, struct link *links)
{
	size_t count = gather_rivals(ordering, links, true);
	const struct neighbour *best = segment_choose(ordering->rivals.items, count, true);

	if (best)
		links[best - ordering->rivals.items].is_chosen = true;
	return count;
}

/* The best of those that chose the file. One that did not, and may yet, only has to be no better.
 */
static const struct link *choose_successor(const struct ordering *ordering,
					   const struct link *links)
{
	const struct neighbour *rivals = ordering->rivals.items, *best;
	size_t chosen = 0;

	while (chosen < ordering->rivals.count && links[chosen].is_chosen)
		chosen++;
	best = segment_choose(rivals, chosen, false);
	for (size_t i = chosen; best && i < ordering->rivals.count; i++) {
		const struct neighbour pair[] = { rivals[i], *best };

		if (segment_choose(pair, 2, false) == pair)
			best = NULL;
	}
	return best ? &links[best - rivals] : NULL;
}

/* Each link that is made takes a rival away from others, which the next round may then settle. */
static bool link_one_round(struct ordering *ordering)
{
	struct link *links;
	bool linked = false;

	ordering->links.count = 0;
	for (enum sorting sorting = 0; sorting < SORTING_COUNT; sorting++)
		find_links(ordering, sorting);
	if (ordering->links.count == 0)
		return false;
	drop_repeated_links(ordering);
	links = ordering->links.items;
	for (size_t i = 0; i < ordering->links.count;)
		i += choose_predecessor(ordering, &links[i]);
	qsort(links, ordering->links.count, sizeof *links, by_earlier_file);
	for (size_t i = 0; i < ordering->links.count; i += ordering->rivals.count) {
		const struct link *link;

		gather_rivals(ordering, &links[i], false);
		link = choose_successor(ordering, &links[i]);
		linked |= link && extent_link(ordering->extents, link->from, link->to);
	}
	return linked;
}

/* GC ids show their gaps to the parser. A silence is judged by all of the run before it. */
static void mark_gaps(struct extent *extents, size_t first)
{
	struct segment run = extents[first].tail;

	for (size_t i = extents[first].next; i != NO_PIECE; i = extents[i].next) {
		extents[i].follows_gap = extents[extents[i].piece].repeated_lines == 0 &&
					 !known(extents[i].head.ids.highest) &&
					 segment_gap_between(&run, &extents[i].head);
		if (extents[i].one_run)
			segment_extend(&run, &extents[i].head);
		else
			run = extents[i].tail;
	}
}

static int by_date(const void *a, const void *b, void *context)
{
	const struct extent *extents = context;
	size_t left = *(const size_t *)a, right = *(const size_t *)b;
	int order = compare_numbers(extents[left].head.first.wall_ns,
				    extents[right].head.first.wall_ns);

	return order ? order : compare_numbers((int64_t)left, (int64_t)right);
}

struct reading_order {
	const struct extent *extents;
	bool *is_listed;
	size_t *pieces, count;
};

/* After the files that its JVMs come from. */
static void list_piece(struct reading_order *order, size_t piece)
{
	const struct extent *extents = order->extents;

	if (order->is_listed[piece])
		return;
	order->is_listed[piece] = true;
	for (size_t i = piece; i != NO_PIECE; i = extents[i].sibling)
		if (extents[i].previous != NO_PIECE)
			list_piece(order, extents[extents[i].previous].piece);
	order->pieces[order->count++] = piece;
}

/* All files that are joined to this one by any of their JVMs. */
static void list_stream(struct reading_order *order, size_t piece)
{
	const struct extent *extents = order->extents;
	size_t done = order->count;

	for (list_piece(order, piece); done < order->count; done++)
		for (size_t i = order->pieces[done]; i != NO_PIECE; i = extents[i].sibling)
			if (extents[i].next != NO_PIECE)
				list_piece(order, extents[extents[i].next].piece);
	order->pieces[order->count++] = NO_PIECE;
}

size_t *order_pieces(const struct pieces *pieces, const struct extents *list)
{
	struct extent *extents = list->items;
	struct ordering ordering = { extents, xcalloc(list->count, sizeof *ordering.names),
				     list->count, list->count > pieces->count };
	struct reading_order order = { extents, xcalloc(pieces->count, sizeof(bool)),
				       xcalloc(2 * pieces->count + 1, sizeof(size_t)) };
	size_t *firsts = xcalloc(list->count, sizeof *firsts), count = 0;
	bool all_dated = true;

	for (size_t i = 0; i < list->count; i++)
		ordering.names[i] = rotated_name_of(pieces->items[extents[i].piece].name);
	while (link_one_round(&ordering))
		;
	for (size_t i = 0; i < list->count; i++) {
		if (takes_part(extents, i) && extents[i].previous == NO_PIECE) {
			firsts[count++] = i;
			mark_gaps(extents, i);
			all_dated &= known(extents[i].head.first.wall_ns);
		}
	}
	if (all_dated)
		qsort_r(firsts, count, sizeof *firsts, by_date, extents);
	for (size_t i = 0; i < count; i++)
		if (!order.is_listed[extents[firsts[i]].piece])
			list_stream(&order, extents[firsts[i]].piece);
	order.pieces[order.count] = NO_PIECE;
	free(firsts);
	free(order.is_listed);
	free(ordering.names);
	free(ordering.links.items);
	free(ordering.rivals.items);
	return order.pieces;
}
