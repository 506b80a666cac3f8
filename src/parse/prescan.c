#include "parse/prescan.h"

#include "base/hash.h"
#include "base/memory.h"
#include "parse/dispatch.h"

#include <stdlib.h>

/* What places a long file is at its two ends, each of this many pauses. */
#define END_PAUSES 16
/* The bytes that the first ones took suggest how many the last ones take. */
#define END_FACTOR 3
#define MAX_END_BYTES (4 * MB)
#define STEP_BYTES 4096

/* One JVM of the table, which may stand for several runs in turn. */
struct surveyed_jvm {
	struct extent extent;
	const struct jvm *jvm;
	size_t run_count;
	int64_t first_gc_id, last_gc_id; /* on the lines of the first run, and of the last */
	struct surveyed_jvm *next;
};

struct survey {
	struct sink sink;
	struct unpack_target target;
	struct lines lines;
	struct dispatcher dispatcher;
	bool may_skip;
	size_t parsed_bytes, passed_bytes, ring_bytes;
	char *ring;		    /* the last bytes, once the beginning has been parsed */
	struct surveyed_jvm first;  /* its extent holds what is true of the file */
	struct surveyed_jvm *heard; /* last, or NULL */
	bool landmark_is_pause;
	bool is_document; /* JSON, HTML or Markdown, such as a report that quotes unread lines */
};

static struct surveyed_jvm *surveyed(struct survey *survey, const struct jvm *jvm)
{
	struct surveyed_jvm *found =
		survey->heard && survey->heard->jvm == jvm ? survey->heard : &survey->first;

	for (; found->jvm && found->jvm != jvm; found = found->next)
		if (!found->next)
			found->next = xcalloc(1, sizeof *found);
	if (!found->jvm) {
		found->jvm = jvm;
		found->first_gc_id = found->last_gc_id = UNKNOWN;
	}
	/* Writers that only labels tell apart are numbered as they come. */
	found->extent.writer = survey->dispatcher.container.writers.unnamed_count > 0
				       ? UNKNOWN
				       : prefix_key(jvm->identity.prefix);
	return survey->heard = found;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct survey *survey = (struct survey *)sink;
	struct surveyed_jvm *jvm = surveyed(survey, survey->dispatcher.reading.newest);
	struct segment *run = jvm->run_count++ == 0 ? &jvm->extent.head : &jvm->extent.tail;

	(void)origin, (void)err;
	segment_init(run);
	return run;
}

static int take_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	(void)sink, (void)err;
	segment_take(run, event);
	return 0;
}

static int end_run(struct sink *sink, void *run, struct error *err)
{
	(void)sink, (void)run, (void)err;
	return 0;
}

static int survey_line(void *context, const struct line *line)
{
	struct survey *survey = context;
	struct extent *extent = &survey->first.extent;
	int status = dispatcher_take_line(&survey->dispatcher, line);
	bool closed_pause = survey->dispatcher.reading.closed_count > 0;

	/* From the lines, since a collection's event may come only in the next file. */
	if (survey->dispatcher.table.count > 0) {
		struct surveyed_jvm *jvm = surveyed(survey, survey->dispatcher.table.jvms[0]);

		jvm->last_gc_id = jvm->jvm->highest_gc_id;
		if (!known(jvm->first_gc_id) && jvm->run_count <= 1)
			jvm->first_gc_id = jvm->last_gc_id;
	}
	if (line->number == 1)
		survey->is_document = span_is(line->text, "{") || span_starts(line->text, "<!") ||
				      span_starts(line->text, "#");
	if (!survey->landmark_is_pause &&
	    (closed_pause ||
	     (survey->dispatcher.reading.run_count > 0 && extent->landmark_line == 0))) {
		survey->landmark_is_pause = closed_pause;
		extent->landmark_line = line->number;
		extent->landmark_length = span_length(line->text);
		extent->landmark_hash = hash_span(0, line->text);
	}
	return status;
}

static bool has_one_jvm_since(const struct survey *survey, int64_t pause_count)
{
	return survey->first.run_count == 1 && survey->dispatcher.table.count == 1 &&
	       survey->first.extent.head.pause_count >= pause_count + END_PAUSES;
}

static bool has_beginning(const struct survey *survey)
{
	size_t id_count = survey->first.extent.head.first_id_count;

	return survey->may_skip && has_one_jvm_since(survey, 0) &&
	       (id_count == 0 || id_count == FIRST_IDS);
}

static void pass_over(struct survey *survey, struct span bytes)
{
	size_t lost = span_length(bytes) > survey->ring_bytes
			      ? span_length(bytes) - survey->ring_bytes
			      : 0;

	survey->passed_bytes += lost;
	for (bytes.at += lost; !span_empty(bytes);) {
		size_t at = survey->passed_bytes % survey->ring_bytes;
		struct span part = span_take_up_to(&bytes, survey->ring_bytes - at);

		memcpy(survey->ring + at, part.at, span_length(part));
		survey->passed_bytes += span_length(part);
	}
}

static int take_bytes(struct unpack_target *target, struct span bytes, struct error *err)
{
	struct survey *survey = (struct survey *)((char *)target - offsetof(struct survey, target));

	(void)err;
	while (!survey->ring && !span_empty(bytes)) {
		struct span step = span_take_up_to(&bytes, STEP_BYTES);

		survey->parsed_bytes += span_length(step);
		if (lines_feed(&survey->lines, step) < 0)
			return -1;
		if (has_beginning(survey)) {
			survey->ring_bytes = (size_t)min_known(
				(int64_t)survey->parsed_bytes * END_FACTOR, MAX_END_BYTES);
			survey->ring = must_exist(malloc(survey->ring_bytes));
		}
	}
	if (survey->ring)
		pass_over(survey, bytes);
	return 0;
}

/* To the parser, what was passed over is a gap. Returns 1 if the ends do not show one run. */
static int parse_last_bytes(struct survey *survey)
{
	int64_t pause_count = survey->first.extent.head.pause_count;
	const char *ring = survey->ring;
	struct span older, newer = { ring, ring + survey->passed_bytes % survey->ring_bytes };

	older = (struct span){ newer.end, survey->passed_bytes < survey->ring_bytes
						  ? newer.end
						  : ring + survey->ring_bytes };
	survey->first.extent.is_partial = survey->passed_bytes > survey->ring_bytes;
	if (survey->first.extent.is_partial) {
		survey->lines.unfinished_length = 0;
		survey->dispatcher.table.jvms[0]->gap_due = true;
		if (!span_take_through(&older, "\n")) {
			older.at = older.end;
			span_take_through(&newer, "\n");
		}
	}
	if (lines_feed(&survey->lines, older) < 0 || lines_feed(&survey->lines, newer) < 0)
		return survey->first.extent.is_partial ? 1 : -1;
	return survey->first.extent.is_partial && !has_one_jvm_since(survey, pause_count);
}

/* The file's own extent goes to the first JVM that had a run. */
static void keep_extents(const struct survey *survey, size_t piece, struct extents *extents)
{
	size_t last = NO_PIECE;

	for (const struct surveyed_jvm *jvm = &survey->first; jvm; jvm = jvm->next) {
		struct extent *extent;

		if (jvm->run_count == 0)
			continue;
		if (last != NO_PIECE) {
			*APPEND(extents) =
				(struct extent){ piece, NO_PIECE,
						 .holds_log = extents->items[piece].holds_log };
			extents->items[last].sibling = extents->count - 1;
		}
		extent = &extents->items[last = last == NO_PIECE ? piece : extents->count - 1];
		extent->writer = jvm->extent.writer;
		extent->one_run = jvm->run_count == 1;
		extent->head = jvm->extent.head;
		segment_widen_ids(&extent->head, jvm->first_gc_id,
				  extent->one_run ? jvm->last_gc_id : UNKNOWN);
		extent->tail = extent->one_run ? extent->head : jvm->extent.tail;
		segment_widen_ids(&extent->tail, UNKNOWN, jvm->last_gc_id);
	}
}

static int survey_once(const struct pieces *pieces, size_t index, bool may_skip,
		       struct extents *extents, struct error *err)
{
	const struct piece *piece = &pieces->items[index];
	struct survey survey = { { begin_run, take_event, end_run },
				 { .take = take_bytes },
				 { survey_line, &survey },
				 .may_skip = may_skip,
				 .first.extent = { index, NO_PIECE } };
	struct extent *extent = &survey.first.extent;
	struct dispatcher *dispatcher = &survey.dispatcher;
	int status;

	segment_init(&extent->head);
	dispatcher_init(dispatcher, &survey.sink);
	dispatcher->reading.err = err;
	dispatcher_begin_file(dispatcher, piece->name);
	status = pieces_feed(pieces, index, &survey.target, err);
	if (status == 0 && survey.ring)
		status = parse_last_bytes(&survey);
	if (status == 0)
		status = lines_finish(&survey.lines);
	if (status == 0)
		status = dispatcher_end_file(dispatcher);
	extent->has_text = dispatcher->saw_text;
	if (status == 0)
		jvm_table_end_all(&dispatcher->table);
	extent->holds_log = dispatcher->reading.run_count > 0 &&
			    (piece->was_named || survey.landmark_is_pause || !survey.is_document);
	extents->items[index] = *extent;
	if (status == 0)
		keep_extents(&survey, index, extents);
	if (!extent->holds_log && dispatcher->unsupported &&
	    (status == 0 || dispatcher->unsupported->is_binary))
		status = piece->was_named ? error_set(err, "%s: %s", file_title(piece->name),
						      dispatcher->unsupported->what)
					  : 0;
	dispatcher_release(dispatcher);
	lines_release(&survey.lines);
	free(survey.ring);
	for (struct surveyed_jvm *jvm = survey.first.next, *next; jvm; jvm = next) {
		next = jvm->next;
		free(jvm);
	}
	return status;
}

int survey_piece(const struct pieces *pieces, size_t index, bool may_skip, struct extents *extents,
		 struct error *err)
{
	int status = survey_once(pieces, index, may_skip, extents, err);

	return status > 0 ? survey_once(pieces, index, false, extents, err) : status;
}
