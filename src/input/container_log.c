#include "input/container_log.h"

#include "base/memory.h"

#include <stdlib.h>

#define DOCKER_PIECE_BYTES 16384
/* A file that has shown no table by then is not searched for one. */
#define MAX_LINES_BEFORE_LAYOUT 1000

static int hand_on(void *context, const struct line *inner)
{
	struct container_log *container = context;
	struct line line = *inner;

	line.number = container->line_number;
	return container->handler(container->context, &line);
}

static int add_piece(struct container_log *container, bool is_stderr, struct span piece,
		     bool ends_line)
{
	struct lines *lines = is_stderr ? &container->stderr_lines : &container->stdout_lines;

	lines->handler = hand_on;
	lines->context = container;
	return ends_line ? lines_feed_last(lines, piece) : lines_feed(lines, piece);
}

static int take_entry(struct entry_target *target, const struct log_entry *entry)
{
	struct container_log *container = (struct container_log *)target;
	struct span text = entry->message;
	bool has_newline = span_ends(text, "\n");
	int status;

	/* A shipper may pass on Docker's JSON as it found it. */
	if ((span_starts(text, "{\"log\":") ||
	     (span_starts(text, "{\"") && target->holds_record(text))) &&
	    json_log_read(&(struct json_log){ 0 }, text, entry->writer, target, &status) ==
		    ENTRY_TAKEN)
		return status;
	/* Docker leaves the newline off a piece; shippers take it off every line. */
	container->json_keeps_newlines |=
		entry->stream &&
		(has_newline || entry->is_whole || span_length(text) == DOCKER_PIECE_BYTES);
	container->writer = entry->writer;
	status = add_piece(container, entry->stream && strcmp(entry->stream, "stderr") == 0, text,
			   entry->is_whole || (!has_newline &&
					       !(entry->stream && container->json_keeps_newlines)));
	container->writer = 0;
	return status;
}

/* "2026-04-24T01:10:11.123456789Z stdout F text"; P in place of F means that the line goes on. */
static bool open_cri(struct container_log *container, const struct line *line, int *status)
{
	struct span rest = line->text;
	bool is_stderr, is_last;

	if (span_length(rest) <= 10 || rest.at[10] != 'T' || !span_take_through(&rest, " "))
		return false;
	is_stderr = span_take(&rest, "stderr ");
	if (!is_stderr && !span_take(&rest, "stdout "))
		return false;
	is_last = span_take(&rest, "F");
	if (!is_last && !span_take(&rest, "P"))
		return false;
	span_take(&rest, " ");
	*status = add_piece(container, is_stderr, rest, is_last && line->ending == LINE_WHOLE);
	return true;
}

static size_t indentation_of(struct span text)
{
	const char *start = text.at;

	while (!span_empty(text) && is_blank(*text.at))
		text.at++;
	return (size_t)(text.at - start);
}

static struct span held_text(const struct container_log *container)
{
	return (struct span){ container->held.text,
			      container->held.text + container->held.length - 1 };
}

static bool hold(struct container_log *container, const struct line *line)
{
	size_t length = span_length(line->text);

	if (length >= MAX_LINE_BYTES - container->held.length)
		return false;
	if (!container->held.text)
		container->held.text = must_exist(malloc(MAX_LINE_BYTES));
	if (container->held.length == 0)
		container->held.first_line = line->number;
	*(char *)mempcpy(container->held.text + container->held.length, line->text.at, length) =
		'\n';
	container->held.length += length + 1;
	return true;
}

/* What was held is no entry after all. */
static int hand_on_held(struct container_log *container)
{
	struct lines lines = { container->handler, container->context,
			       container->held.first_line - 1 };
	size_t length = container->held.length;
	int status = 0;

	container->held.length = 0;
	if (length > 0)
		status = lines_feed(&lines, (struct span){ container->held.text,
							   container->held.text + length });
	lines_release(&lines);
	return status;
}

/* False if the line does not belong to what is held. Of objects in a list, each is read alone. */
static bool continue_held(struct container_log *container, const struct line *line, int *status)
{
	size_t indentation = indentation_of(line->text);
	struct span bare = { line->text.at + indentation, line->text.end };
	enum entry_form form = ENTRY_UNFINISHED;

	if (container->held.is_json) {
		bool is_last = indentation == container->held.indentation && span_starts(bare, "}");

		if ((!is_last && indentation <= container->held.indentation) ||
		    span_is(bare, "{") || !hold(container, line))
			return false;
		if (is_last)
			form = json_log_read(&container->json, held_text(container), 0,
					     &container->target, status);
		container->has_indented_json |= form == ENTRY_TAKEN;
	} else if (!hold(container, line)) {
		return false;
	} else if (span_find(bare, "\"")) {
		form = table_log_read(&container->table, held_text(container), &container->target,
				      status);
	}
	if (form == ENTRY_TAKEN)
		container->held.length = 0;
	else if (form == ENTRY_NONE)
		*status = hand_on_held(container);
	return true;
}

/* Looks for a table or for indented JSON, and gives up at the first record outside of one. */
static bool open_export(struct container_log *container, const struct line *line, int *status)
{
	struct table_log *table = &container->table;
	size_t indentation = indentation_of(line->text);
	bool is_json = span_is((struct span){ line->text.at + indentation, line->text.end }, "{");
	bool has_record = !table->separator && container->target.holds_record(line->text);
	enum entry_form form = is_json ? ENTRY_UNFINISHED : ENTRY_NONE;

	if (table->separator || has_record)
		form = table_log_read(table, line->text, &container->target, status);
	else if (!is_json && !span_empty(line->text))
		table_log_consider_header(table, line->text);
	if (form == ENTRY_UNFINISHED) {
		container->held.is_json = is_json;
		container->held.indentation = indentation;
		return hold(container, line);
	}
	container->is_plain = !table->separator && !container->has_indented_json &&
			      (has_record || line->number > MAX_LINES_BEFORE_LAYOUT);
	return form == ENTRY_TAKEN;
}

static bool starts_json(struct span text)
{
	text.at += indentation_of(text);
	span_take(&text, "[");
	return span_starts(text, "{\"") || span_starts(text, "{ \"");
}

int container_log_open(struct container_log *container, const struct line *line)
{
	int status = 0;

	container->target.take = take_entry;
	container->line_number = line->number;
	if (container->held.length > 0 &&
	    (continue_held(container, line, &status) || (status = hand_on_held(container)) != 0))
		return status;
	if (line->ending != LINE_OVERLONG &&
	    ((starts_json(line->text) &&
	      json_log_read(&container->json, line->text, 0, &container->target, &status) ==
		      ENTRY_TAKEN) ||
	     (!container->table.separator && open_cri(container, line, &status)) ||
	     (!container->is_plain && open_export(container, line, &status))))
		return status;
	return container->handler(container->context, line);
}

int container_log_finish(struct container_log *container)
{
	int status = hand_on_held(container);

	table_log_release(&container->table);
	container->is_plain = container->has_indented_json = false;
	if (status == 0)
		status = lines_finish(&container->stdout_lines);
	return status == 0 ? lines_finish(&container->stderr_lines) : status;
}

void container_log_release(struct container_log *container)
{
	lines_release(&container->stdout_lines);
	lines_release(&container->stderr_lines);
	table_log_release(&container->table);
	free(container->held.text);
}
