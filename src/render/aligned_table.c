#include "render/aligned_table.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/text.h"
#include "render/terminal.h"

#include <stdlib.h>

#define MEASURED_ROWS 1000
#define COLUMN_SPACING 2

struct table_column {
	int width;
	bool holds_numbers;
};

struct aligned_table {
	FILE *out;
	size_t column_count, cell_count;
	struct table_column *columns;
	/* The cells that are not printed yet. */
	char **items;
	size_t count, capacity;
};

struct aligned_table *aligned_table_new(size_t column_count, FILE *out)
{
	struct aligned_table *table = xcalloc(1, sizeof *table);

	*table = (struct aligned_table){ out, column_count };
	table->columns = xcalloc(column_count + 1, sizeof *table->columns);
	return table;
}

/* Spaces wait for the next text, so that no line ends in one. */
static void print_row(const struct aligned_table *table, char *const *cells)
{
	int spaces = 0;

	for (size_t i = 0; i < table->column_count; i++) {
		const struct table_column *column = &table->columns[i];
		int padding = column->width - terminal_width_of(cells[i]);

		spaces += column->holds_numbers ? padding : 0;
		if (*cells[i]) {
			fprintf(table->out, "%*s%s", spaces, "", cells[i]);
			spaces = 0;
		}
		spaces += (column->holds_numbers ? 0 : padding) + COLUMN_SPACING;
	}
	fputc('\n', table->out);
}

static void print_waiting_rows(struct aligned_table *table)
{
	for (size_t i = 0; i < table->count; i += table->column_count)
		print_row(table, table->items + i);
	for (size_t i = 0; i < table->count; i++)
		free(table->items[i]);
	table->count = 0;
}

void aligned_table_put(struct aligned_table *table, const char *text, bool is_number)
{
	struct table_column *column = &table->columns[table->cell_count++ % table->column_count];
	char *cell = text_printable(text);

	*APPEND(table) = cell;
	column->width = (int)max_known(column->width, terminal_width_of(cell));
	column->holds_numbers |= is_number;
	if (table->cell_count % table->column_count == 0 &&
	    table->cell_count / table->column_count > MEASURED_ROWS)
		print_waiting_rows(table);
}

void aligned_table_close(struct aligned_table *table)
{
	print_waiting_rows(table);
	free(table->items);
	free(table->columns);
	free(table);
}
