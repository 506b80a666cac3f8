#include "parse/parser.h"

#include "base/memory.h"
#include "input/order.h"
#include "input/overlap.h"
#include "input/rotated_name.h"
#include "parse/dispatch.h"
#include "parse/prescan.h"

#include <stdlib.h>

struct parser {
	struct unpack_target target;
	struct dispatcher dispatcher;
	struct lines lines;
	char *title; /* of the whole input, for the message that it holds no log */
	/* Of the piece being read. */
	int64_t repeated_lines;
	bool next_repeats_it;
};

static struct dispatcher *dispatcher_of(struct parser *parser, struct error *err)
{
	parser->dispatcher.reading.err = err;
	return &parser->dispatcher;
}

static int status_of(const struct parser *parser)
{
	return parser->dispatcher.reading.failed ? -1 : 0;
}

int parser_idle(struct parser *parser, struct error *err)
{
	const struct jvm_table *table = &dispatcher_of(parser, err)->table;

	for (size_t i = 0; i < table->count; i++)
		send_waiting(table->jvms[i]);
	return status_of(parser);
}

const char *parser_open_pause(const struct parser *parser, const void *run, int64_t *start_ns)
{
	const struct jvm_table *table = &parser->dispatcher.table;

	for (size_t i = 0; i < table->count; i++) {
		if (table->jvms[i]->run == run) {
			*start_ns = table->jvms[i]->unfinished.start.time_ns;
			return table->jvms[i]->unfinished.what;
		}
	}
	return NULL;
}

int parser_finish(struct parser *parser, struct error *err)
{
	struct dispatcher *dispatcher = dispatcher_of(parser, err);
	const char *title = parser->title ? parser->title : "the input";

	jvm_table_end_all(&dispatcher->table);
	if (dispatcher->reading.failed || dispatcher->reading.run_count > 0)
		return status_of(parser);
	if (dispatcher->unsupported)
		return error_set(err, "%s: %s", file_title(dispatcher->unsupported_file),
				 dispatcher->unsupported->what);
	if (!dispatcher->saw_text)
		return error_set(err,
				 "%s: empty, or nothing but NUL bytes: there is no GC log to read",
				 title);
	return error_set(err,
			 "%s: no HotSpot GC log in it; to get one, start the JVM with "
			 "'-Xlog:gc*:gc.log', or on JDK 8 with -Xloggc:gc.log -XX:+PrintGCDetails",
			 title);
}

static int begin_stream(struct unpack_target *target, const char *name, bool is_member,
			struct error *err)
{
	struct parser *parser = (struct parser *)target;

	(void)is_member, (void)err;
	dispatcher_begin_file(&parser->dispatcher, name);
	if (!parser->title)
		parser->title = xstrdup(file_title(name));
	return 0;
}

static int feed_stream(struct unpack_target *target, struct span bytes, struct error *err)
{
	struct parser *parser = (struct parser *)target;

	dispatcher_of(parser, err);
	return lines_feed(&parser->lines, bytes);
}

static int end_stream(struct unpack_target *target, struct error *err)
{
	struct parser *parser = (struct parser *)target;
	struct dispatcher *dispatcher = dispatcher_of(parser, err);

	return lines_finish(&parser->lines) < 0 ? -1 : dispatcher_end_file(dispatcher);
}

/* Where a later copy overlaps this one, it also has the whole of a line that is cut here. */
static int take_new_line(void *context, const struct line *line)
{
	struct parser *parser = context;

	if (line->number <= parser->repeated_lines ||
	    (line->ending == LINE_CUT && parser->next_repeats_it))
		return 0;
	return dispatcher_take_line(&parser->dispatcher, line);
}

static void mark_gaps_due(const struct jvm_table *table, const struct extent *extents, size_t piece)
{
	for (size_t i = piece; i != NO_PIECE; i = extents[i].sibling)
		for (size_t j = 0; j < table->count && extents[i].follows_gap; j++)
			table->jvms[j]->gap_due |=
				table->count == 1 ||
				may_be_equal(extents[i].writer,
					     prefix_key(table->jvms[j]->identity.prefix));
}

static int read_in_order(struct parser *parser, const struct pieces *pieces,
			 const struct extent *extents, const size_t *order, struct error *err)
{
	struct dispatcher *dispatcher = dispatcher_of(parser, err);

	for (; *order != NO_PIECE && !dispatcher->reading.failed; order++) {
		parser->repeated_lines = extents[*order].repeated_lines;
		parser->next_repeats_it =
			order[1] != NO_PIECE && extents[order[1]].repeated_lines > 0;
		mark_gaps_due(&dispatcher->table, extents, *order);
		dispatcher_begin_file(dispatcher, pieces->items[*order].name);
		if (pieces_read(pieces, *order, take_new_line, parser, err) < 0 ||
		    (!parser->next_repeats_it && dispatcher_end_file(dispatcher) < 0))
			return -1;
		if (order[1] == NO_PIECE) {
			jvm_table_end_all(&dispatcher->table);
			order++;
		}
	}
	return status_of(parser);
}

/* A gate must not pass on a JVM that logged nothing. The tail of a rotated set may hold little. */
static int refuse_named_stranger(const struct pieces *pieces, const struct extent *extents,
				 struct error *err)
{
	for (size_t i = 0; i < pieces->count; i++) {
		const char *name = pieces->items[i].name;
		bool is_stranger = pieces->items[i].was_named && !extents[i].holds_log;

		for (size_t other = 0; other < pieces->count && is_stranger; other++)
			is_stranger = !extents[other].holds_log ||
				      !same_rotated_set(name, pieces->items[other].name);
		if (is_stranger)
			return error_set(
				err,
				"%s: %s; leave it out, or name its folder, where such files are passed over",
				file_title(name),
				extents[i].has_text ? "no HotSpot GC log in it"
						    : "empty, so there is no GC log to read");
	}
	return 0;
}

/* Sets *order as order_pieces() does. The second time, it surveys only the partial files, in full.
 */
static int place_pieces(const struct pieces *pieces, struct extents *extents, size_t **order,
			struct error *err)
{
	for (size_t i = 0; i < pieces->count; i++)
		if ((!*order || extents->items[i].is_partial) &&
		    survey_piece(pieces, i, !*order, extents, err) < 0)
			return -1;
	for (size_t i = 0; i < extents->count; i++)
		extent_unlink(extents->items, i);
	if (refuse_named_stranger(pieces, extents->items, err) < 0 ||
	    overlap_find(pieces, extents->items, err) < 0)
		return -1;
	free(*order);
	*order = order_pieces(pieces, extents);
	return 0;
}

/*
 * The middle of a file may hold the longest silence, by which a gap is judged without GC ids.
 * Without dates it may hold a restart, and the next file then does not fit the JVM of its
 * beginning.
 */
static bool needs_middles(const struct extents *list)
{
	bool lacks_silences = false, may_hide_restart = false, has_gap = false, has_stray = false;
	size_t first_count = 0;

	for (const struct extent *extent = list->items; extent < list->items + list->count;
	     extent++) {
		bool is_first =
			extent->holds_log && !extent->is_redundant && extent->previous == NO_PIECE;

		lacks_silences |= extent->is_partial && !known(extent->head.ids.highest);
		may_hide_restart |= extent->is_partial && extent->next == NO_PIECE &&
				    !known(extent->head.first.start_ns);
		has_gap |= extent->follows_gap;
		has_stray |= is_first && !extent->head.from_jvm_start;
		first_count += is_first;
	}
	has_stray &= first_count > 1;
	return (lacks_silences && (has_gap || has_stray)) || (may_hide_restart && has_stray);
}

int parser_read_pieces(struct parser *parser, const struct pieces *pieces, struct error *err)
{
	struct extents extents = { xcalloc(pieces->count, sizeof *extents.items), pieces->count,
				   pieces->count };
	size_t *order = NULL;
	int status = place_pieces(pieces, &extents, &order, err);

	if (status == 0 && needs_middles(&extents))
		status = place_pieces(pieces, &extents, &order, err);
	for (size_t i = 0; i < pieces->count; i++)
		parser->dispatcher.saw_text |= extents.items[i].has_text;
	if (status == 0)
		status = read_in_order(parser, pieces, extents.items, order, err);
	free(order);
	free(extents.items);
	return status;
}

int parser_read_paths(struct parser *parser, const char *const *paths, size_t count,
		      struct error *err)
{
	struct pieces pieces = { 0 };
	int status;

	if (!parser->title)
		parser->title = xasprintf("%s%s", file_title(paths[0]),
					  count > 1 ? " and the other inputs" : "");
	status = pieces_collect(&pieces, paths, count, &parser->target, err);
	if (status == 0 && pieces.count > 0)
		status = parser_read_pieces(parser, &pieces, err);
	pieces_release(&pieces);
	return status;
}

struct parser *parser_new(struct sink *sink)
{
	struct parser *parser = xcalloc(1, sizeof *parser);

	parser->target = (struct unpack_target){ begin_stream, feed_stream, end_stream };
	dispatcher_init(&parser->dispatcher, sink);
	parser->lines = (struct lines){ dispatcher_take_line, &parser->dispatcher };
	return parser;
}

struct unpack_target *parser_target(struct parser *parser)
{
	return &parser->target;
}

void parser_free(struct parser *parser)
{
	if (!parser)
		return;
	dispatcher_release(&parser->dispatcher);
	lines_release(&parser->lines);
	free(parser->title);
	free(parser);
}
