#include "parse/prescan.h"

#include "base/hash.h"
#include "parse/dispatch.h"

struct survey {
	struct sink sink;
	struct dispatcher dispatcher;
	struct extent *extent;
	size_t run_count;
	int64_t first_gc_id, last_gc_id; /* on the lines of the first run, and of the last */
	bool landmark_is_pause;
	bool is_document; /* JSON, HTML or Markdown, such as a report that quotes unread lines */
};

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct survey *survey = (struct survey *)sink;

	(void)origin, (void)err;
	segment_init(&survey->extent->tail);
	return survey->run_count++ == 0 ? &survey->extent->head : &survey->extent->tail;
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
	struct extent *extent = survey->extent;
	int status = dispatcher_take_line(&survey->dispatcher, line);
	bool closed_pause = survey->dispatcher.reading.closed_count > 0;

	/* From the lines, since a collection's event may come only in the next file. */
	if (survey->dispatcher.table.count > 0) {
		survey->last_gc_id = survey->dispatcher.table.jvms[0]->highest_gc_id;
		if (!known(survey->first_gc_id) && survey->run_count <= 1)
			survey->first_gc_id = survey->last_gc_id;
	}
	if (line->number == 1)
		survey->is_document = span_is(line->text, "{") || span_starts(line->text, "<!") ||
				      span_starts(line->text, "#");
	if (line->ending == LINE_WHOLE)
		extent->line_count = line->number;
	if (!survey->landmark_is_pause &&
	    (closed_pause || (survey->run_count > 0 && extent->landmark_line == 0))) {
		survey->landmark_is_pause = closed_pause;
		extent->landmark_line = line->number;
		extent->landmark_hash = hash_span(0, line->text);
	}
	return status;
}

int survey_piece(const struct pieces *pieces, size_t index, struct extent *extent,
		 struct error *err)
{
	const struct piece *piece = &pieces->items[index];
	struct survey survey = { { begin_run, take_event, end_run },
				 .extent = extent,
				 .first_gc_id = UNKNOWN,
				 .last_gc_id = UNKNOWN };
	struct dispatcher *dispatcher = &survey.dispatcher;

	int status;

	*extent = (struct extent){ .previous = NO_PIECE, .next = NO_PIECE, .far_end = index };
	segment_init(&extent->head);
	dispatcher_init(dispatcher, &survey.sink);
	dispatcher->reading.err = err;
	dispatcher_begin_file(dispatcher, piece->name);
	status = pieces_read(pieces, index, survey_line, &survey, err);
	if (status == 0)
		status = dispatcher_end_file(dispatcher);
	extent->has_text = dispatcher->saw_text;
	if (status == 0)
		jvm_table_end_all(&dispatcher->table);
	extent->holds_log = survey.run_count > 0 &&
			    (piece->was_named || survey.landmark_is_pause || !survey.is_document);
	extent->one_run = survey.run_count == 1;
	segment_widen_ids(&extent->head, survey.first_gc_id,
			  extent->one_run ? survey.last_gc_id : UNKNOWN);
	if (survey.run_count > 1)
		segment_widen_ids(&extent->tail, UNKNOWN, survey.last_gc_id);
	else
		extent->tail = extent->head;
	if (!extent->holds_log && dispatcher->unsupported &&
	    (status == 0 || dispatcher->unsupported->is_binary))
		status = piece->was_named ? error_set(err, "%s: %s", file_title(piece->name),
						      dispatcher->unsupported->what)
					  : 0;
	dispatcher_release(dispatcher);
	return status;
}
