#include "input/table_log.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

static const char separators[] = "\t,;";

static const char *closing_quote(struct span text)
{
	while ((text.at = span_find_byte(text, '"')) + 1 < text.end && text.at[1] == '"')
		text.at += 2;
	return text.at;
}

/* As RFC 4180 has it. */
static enum entry_form split_row(struct span row, char separator, bool has_quotes,
				 struct table_cells *cells)
{
	for (cells->count = 0; cells->count < MAX_TABLE_COLUMNS;) {
		bool is_quoted = has_quotes && span_take(&row, "\"");
		const char *end = is_quoted ? closing_quote(row) : span_find_byte(row, separator);

		if (is_quoted && end == row.end)
			return ENTRY_UNFINISHED;
		cells->items[cells->count++] = (struct span){ row.at, end };
		row.at = end + is_quoted;
		if (span_empty(row))
			return ENTRY_TAKEN;
		if (*row.at++ != separator)
			break;
	}
	return ENTRY_NONE;
}

static bool is_quoted(struct span cell, struct span row)
{
	return cell.at > row.at && cell.at[-1] == '"';
}

void table_log_consider_header(struct table_log *table, struct span line)
{
	struct table_cells names;

	for (const char *separator = separators; *separator; separator++) {
		if (table->header || split_row(line, *separator, true, &names) != ENTRY_TAKEN)
			continue;
		for (size_t i = 0; i < names.count && names.count > 1 && !table->header; i++)
			if (field_role_of(span_of(""), names.items[i]) >= FIELD_MESSAGE)
				table->header = xstrndup(line.at, span_length(line));
	}
}

static bool read_header(struct table_log *table, char separator, size_t column_count)
{
	return table->header && column_count > 1 &&
	       split_row(span_of(table->header), separator, true, &table->names) == ENTRY_TAKEN &&
	       table->names.count == column_count;
}

static bool is_message_column(const struct table_log *table, size_t column)
{
	return field_role_of(span_of(""), table->names.items[column]) == FIELD_MESSAGE;
}

/* A time or a name. The JVM, too, prints a tab before a sentence. */
static bool has_trailing_column(const struct table_cells *cells, size_t column)
{
	return column + 1 < cells->count &&
	       (column > 0 || !span_find(cells->items[column + 1], " "));
}

/* GC lines hold commas of their own, so it takes a header, quotes or tabs to make a table. */
static bool learn_layout(struct table_log *table, struct span row, char separator,
			 const struct table_cells *cells, const struct log_entry *entry)
{
	bool has_header = read_header(table, separator, cells->count);
	size_t column = cells->count;

	for (size_t i = cells->count; i-- > 0;)
		if (entry->holds_record(cells->items[i]) &&
		    (column == cells->count || !has_header || !is_message_column(table, column)))
			column = i;
	if (column == cells->count)
		return false;
	table->has_quotes = has_header || is_quoted(cells->items[column], row);
	if (!is_quoted(cells->items[column], row) &&
	    !(has_header && (column > 0 || is_message_column(table, column))) &&
	    !(separator == '\t' && has_trailing_column(cells, column)))
		return false;
	table->separator = separator;
	table->has_header = has_header;
	table->column_count = cells->count;
	table->message_column = column;
	return true;
}

static enum entry_form find_layout(struct table_log *table, struct span row,
				   const struct log_entry *entry)
{
	enum entry_form best = ENTRY_NONE;
	struct table_cells cells;

	/* A tab in the line must not outweigh a header that fits. */
	for (const char *separator = separators; *separator; separator++)
		if (split_row(row, *separator, true, &cells) == ENTRY_TAKEN &&
		    read_header(table, *separator, cells.count) &&
		    learn_layout(table, row, *separator, &cells, entry))
			return ENTRY_TAKEN;
	for (const char *separator = separators; *separator; separator++) {
		enum entry_form form = split_row(row, *separator, true, &cells);

		if (form == ENTRY_TAKEN && learn_layout(table, row, *separator, &cells, entry))
			return form;
		if (form == ENTRY_UNFINISHED)
			best = form;
	}
	return best;
}

static struct span unquote(struct table_log *table, struct span text)
{
	char *out = table->unquoted = xreallocarray(table->unquoted, span_length(text), 1);

	for (const char *quote; (quote = span_find(text, "\"\"")); text.at = quote + 2)
		out = mempcpy(out, text.at, (size_t)(quote + 1 - text.at));
	return (struct span){ table->unquoted, mempcpy(out, text.at, span_length(text)) };
}

/* An exporter that quotes nothing leaves the commas and tabs of a GC line in. */
static void join_message(const struct table_log *table, struct table_cells *cells)
{
	struct span *message = &cells->items[table->message_column];
	size_t surplus = cells->count - table->column_count;

	message->end = message[surplus].end;
	memmove(message + 1, message + 1 + surplus,
		(table->column_count - table->message_column - 1) * sizeof *message);
	cells->count = table->column_count;
}

static int take_row(struct table_log *table, struct span row, const struct table_cells *cells,
		    struct log_entry *entry)
{
	struct span message = cells->items[table->message_column];
	bool is_plain = span_find_any(message, '"', '\n', '\n') == message.end;
	int status;

	for (size_t i = 0; i < cells->count; i++) {
		struct span name = table->names.items[i];

		if (i != table->message_column && table->has_header)
			entry_add(entry, hash_span(0, name), span_of(""), name, cells->items[i]);
		else if (i != table->message_column)
			*APPEND(entry) = (struct entry_field){ 0, FIELD_UNNAMED, cells->items[i] };
	}
	if (table->has_quotes && is_quoted(message, row) && !is_plain)
		message = unquote(table, message);
	status = entry->take(entry, message, is_plain || !span_find(message, "\n"));
	entry->count = 0;
	return status;
}

enum entry_form table_log_read(struct table_log *table, struct span row, struct log_entry *entry,
			       int *status)
{
	enum entry_form form = table->separator ? ENTRY_TAKEN : find_layout(table, row, entry);
	struct table_cells cells;

	if (form == ENTRY_TAKEN)
		form = split_row(row, table->separator, table->has_quotes, &cells);
	if (form != ENTRY_TAKEN)
		return form;
	if (cells.count > table->column_count &&
	    !is_quoted(cells.items[table->message_column], row))
		join_message(table, &cells);
	if (cells.count != table->column_count)
		return ENTRY_NONE;
	*status = take_row(table, row, &cells, entry);
	return ENTRY_TAKEN;
}

void table_log_release(struct table_log *table)
{
	free(table->header);
	free(table->unquoted);
	*table = (struct table_log){ 0 };
}
