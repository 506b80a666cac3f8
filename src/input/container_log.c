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
		     bool ends_line, bool is_plain)
{
	struct lines *lines = &container->streams[is_stderr];
	int status;

	if (ends_line && is_plain && lines->unfinished_length == 0)
		return container->handler(container->context,
					  &(struct line){ piece, container->line_number });
	status = lines_feed(lines, piece);
	return status == 0 && ends_line ? lines_feed(lines, span_of("\n")) : status;
}

/* A shipper may pass on Docker's JSON as it found it. */
static bool open_inner_json(struct container_log *container, struct span text, int *status)
{
	bool is_taken;

	if (!span_starts(text, "{\"") || container->json_depth + 1 == COUNT_OF(container->json) ||
	    !(span_starts(text, "{\"log\":") || container->entry.holds_record(text)))
		return false;
	is_taken = json_log_read(&container->json[++container->json_depth], text, &container->entry,
				 status) == ENTRY_TAKEN;
	container->json_depth--;
	return is_taken;
}

static int take_entry(struct log_entry *entry, struct span text, bool is_plain)
{
	struct container_log *container = (struct container_log *)entry;
	bool has_newline = span_ends(text, "\n"), has_stream = false, is_stderr = false;
	int status;

	text.end -= has_newline;
	if (open_inner_json(container, text, &status))
		return status;
	for (size_t i = 0; i < entry->count; i++) {
		if (entry->items[i].role == FIELD_STREAM) {
			has_stream = true;
			is_stderr = span_is(entry->items[i].value, "stderr");
		}
	}
	/* Docker leaves the newline off a piece; shippers take it off every line. */
	container->keeps_newlines |=
		has_stream && (has_newline || span_length(text) == DOCKER_PIECE_BYTES);
	container->writer = writers_find(&container->writers, entry, text);
	status = add_piece(container, is_stderr, text,
			   has_newline || !(has_stream && container->keeps_newlines), is_plain);
	container->writer = 0;
	return status;
}

/* "2026-04-24T01:10:11.123456789Z stdout F text"; P in place of F means that the line goes on. */
static bool open_cri(struct container_log *container, const struct line *line, int *status)
{
	struct span rest = line->text;
	bool is_stderr, is_last;

	if (span_length(rest) <= 10 || rest.at[10] != 'T')
		return false;
	rest.at = span_find_byte(rest, ' ');
	is_stderr = span_take(&rest, " stderr ");
	if (!is_stderr && !span_take(&rest, " stdout "))
		return false;
	is_last = span_take(&rest, "F");
	if (!is_last && !span_take(&rest, "P"))
		return false;
	span_take(&rest, " ");
	*status =
		add_piece(container, is_stderr, rest, is_last && line->ending == LINE_WHOLE, true);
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

/* As plain text, a record in a broken entry would pass for that of another JVM. */
static int hand_on_unopened(struct container_log *container, const struct line *line,
			    bool is_broken)
{
	if (!is_broken || line->ending == LINE_OVERLONG ||
	    !container->entry.holds_record(line->text))
		return container->handler(container->context, line);
	if (line->ending == LINE_CUT)
		return 0;
	return container->handler(container->context,
				  &(struct line){ line->text, line->number, LINE_DAMAGED });
}

static int hand_on_non_row(void *context, const struct line *line)
{
	struct container_log *container = context;
	const struct writers *writers = &container->writers;

	return hand_on_unopened(container, line,
				(container->table.separator || container->has_indented_json) &&
					writers->count > 0 && writers->items[0]->id != 0);
}

/* What was held is no entry after all. */
static int hand_on_held(struct container_log *container)
{
	struct lines lines = { hand_on_non_row, container, container->held.first_line - 1 };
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
			form = json_log_read(container->json, held_text(container),
					     &container->entry, status);
		container->has_indented_json |= form == ENTRY_TAKEN;
	} else if (!hold(container, line)) {
		return false;
	} else if (span_find(bare, "\"")) {
		form = table_log_read(&container->table, held_text(container), &container->entry,
				      status);
	}
	if (form == ENTRY_TAKEN)
		container->held.length = 0;
	else if (form != ENTRY_UNFINISHED)
		*status = hand_on_held(container);
	return true;
}

/* Looks for a table or for indented JSON, and gives up at the first record outside of one. */
static bool open_export(struct container_log *container, const struct line *line, int *status)
{
	struct table_log *table = &container->table;
	size_t indentation = indentation_of(line->text);
	bool is_json = span_is((struct span){ line->text.at + indentation, line->text.end }, "{");
	bool has_record = !table->separator && container->entry.holds_record(line->text);
	enum entry_form form = is_json ? ENTRY_UNFINISHED : ENTRY_NONE;

	if (table->separator || has_record)
		form = table_log_read(table, line->text, &container->entry, status);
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

static bool open_json(struct container_log *container, const struct line *line, int *status)
{
	struct span text = { line->text.at + indentation_of(line->text), line->text.end };
	enum entry_form form;

	span_take(&text, "[");
	if (!span_starts(text, "{\"") && !span_starts(text, "{ \""))
		return false;
	form = json_log_read(container->json, text, &container->entry, status);
	if (form == ENTRY_DAMAGED && container->json->message_path) {
		*status = hand_on_unopened(container, line, true);
		return true;
	}
	return form == ENTRY_TAKEN;
}

void container_log_init(struct container_log *container, line_handler *handler, void *context)
{
	container->handler = handler;
	container->context = context;
	container->entry.take = take_entry;
	container->streams[0] = container->streams[1] = (struct lines){ hand_on, container };
	for (size_t i = 0; i < COUNT_OF(container->json); i++)
		container->json[i].depth = i;
}

int container_log_open(struct container_log *container, const struct line *line)
{
	int status = 0;

	container->line_number = line->number;
	if (container->held.length > 0 &&
	    (continue_held(container, line, &status) || (status = hand_on_held(container)) != 0))
		return status;
	if (line->ending != LINE_OVERLONG &&
	    (open_json(container, line, &status) ||
	     (!container->table.separator && open_cri(container, line, &status)) ||
	     (!container->is_plain && open_export(container, line, &status))))
		return status;
	return hand_on_non_row(container, line);
}

int container_log_finish(struct container_log *container)
{
	int status = hand_on_held(container);

	table_log_release(&container->table);
	container->is_plain = container->has_indented_json = false;
	for (size_t i = 0; i < COUNT_OF(container->streams) && status == 0; i++)
		status = lines_finish(&container->streams[i]);
	return status;
}

void container_log_release(struct container_log *container)
{
	for (size_t i = 0; i < COUNT_OF(container->streams); i++)
		lines_release(&container->streams[i]);
	table_log_release(&container->table);
	writers_release(&container->writers);
	free(container->entry.items);
	free(container->held.text);
}
