#include "parse/prescan.h"

#include "base/hash.h"
#include "parse/dispatch.h"

struct survey {
	struct sink sink;
	struct dispatcher dispatcher;
	struct extent *extent;
	size_t run_count;
	int64_t last_gc_id;
	bool head_has_pause, landmark_is_pause;
	bool is_document; /* JSON, HTML or Markdown, such as a report that quotes unread lines */
};

static const struct edge blank_edge = { UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN,
					UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN };

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct survey *survey = (struct survey *)sink;

	(void)origin, (void)err;
	survey->extent->tail = blank_edge;
	return survey->run_count++ == 0 ? &survey->extent->head : &survey->extent->tail;
}

/* The flags as a whole will not do: those of a rotated file include what the JVM chose later. */
static int64_t heap_class_of(const char *text)
{
	struct jvm_flags flags = { 0 };
	int64_t bytes;

	jvm_flags_add(&flags, text);
	bytes = jvm_flag_number(&flags, "MaxHeapSize");
	jvm_flags_release(&flags);
	/* The JVM also rounds the size up, by 32 MB at most. */
	return known(bytes) ? (bytes - 1) / (32 * MB) : UNKNOWN;
}

static void learn_fact(struct edge *edge, const struct fact *fact)
{
	if (fact->key == FACT_FORMAT)
		edge->format = fact->number;
	else if (fact->key == FACT_COLLECTOR)
		edge->collector = fact->number;
	else if (fact->key == FACT_PID)
		edge->pid = fact->number;
	else if (fact->key == FACT_HOST)
		edge->host_hash = (int64_t)(hash_span(0, span_of(fact->text)) >> 1);
	else if (fact->key == FACT_FLAGS)
		edge->heap_class = heap_class_of(fact->text);
}

static void learn_time(struct edge *edge, const struct event *event)
{
	edge->time_ns = event->time_ns;
	edge->uptime_ns = event->uptime_ns;
	edge->wall_ns = event->wall_ns;
}

static void learn_head(struct survey *survey, const struct event *event)
{
	struct edge *head = &survey->extent->head;

	if (event->type == EVENT_FACT) {
		learn_fact(head, &event->fact);
		survey->extent->from_start |= event->fact.key == FACT_FROM_START;
	}
	if (event->type == EVENT_TICK && !known(head->time_ns))
		learn_time(head, event);
	if (event->type == EVENT_PAUSE && !survey->head_has_pause) {
		head->old_bytes = event->pause.spaces[SPACE_OLD].before_bytes;
		survey->head_has_pause = true;
	}
}

static int take_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	struct survey *survey = (struct survey *)sink;
	struct extent *extent = survey->extent;
	struct edge *tail = &extent->tail;

	(void)err;
	if (run == &extent->head)
		learn_head(survey, event);
	if (run == &extent->head && survey->run_count > 1)
		return 0;
	if (event->type == EVENT_FACT)
		learn_fact(tail, &event->fact);
	if (event->type == EVENT_PAUSE)
		tail->old_bytes = event->pause.spaces[SPACE_OLD].after_bytes;

	if (event->time_ns > tail->time_ns) {
		extent->longest_silence_ns =
			max_known(extent->longest_silence_ns, minus(event->time_ns, tail->time_ns));
		learn_time(tail, event);
	}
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
		if (!known(extent->head.gc_id) && survey->run_count <= 1)
			extent->head.gc_id = survey->last_gc_id;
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
				 .last_gc_id = UNKNOWN };
	struct dispatcher *dispatcher = &survey.dispatcher;

	int status;

	*extent = (struct extent){ .head = blank_edge,
				   .tail = blank_edge,
				   .longest_silence_ns = UNKNOWN,
				   .previous = NO_PIECE,
				   .next = NO_PIECE };
	dispatcher_init(dispatcher, &survey.sink);
	dispatcher->reading.err = err;
	dispatcher_begin_file(dispatcher, piece->name);
	status = pieces_read(pieces, index, survey_line, &survey, err);
	if (status == 0)
		status = dispatcher_end_file(dispatcher);
	extent->is_other_text = dispatcher->saw_text && dispatcher->table.count == 0;
	if (status == 0)
		jvm_table_end_all(&dispatcher->table);
	extent->holds_log = survey.run_count > 0 &&
			    (piece->was_named || survey.landmark_is_pause || !survey.is_document);
	extent->holds_pause = survey.landmark_is_pause;
	extent->tail.gc_id = survey.last_gc_id;
	extent->one_run = survey.run_count == 1;
	if (!extent->holds_log && dispatcher->unsupported &&
	    (status == 0 || dispatcher->unsupported->is_binary))
		status = piece->was_named ? error_set(err, "%s: %s", file_title(piece->name),
						      dispatcher->unsupported->what)
					  : 0;
	dispatcher_release(dispatcher);
	return status;
}
