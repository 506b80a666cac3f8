#ifndef GCSIFT_RENDER_ALIGNED_TABLE_H
#define GCSIFT_RENDER_ALIGNED_TABLE_H

#include <stdbool.h>
#include <stdio.h>

/* Columns of text. The first rows set the widths; a wider cell after those widens its column. */
struct aligned_table;

struct aligned_table *aligned_table_new(size_t column_count, FILE *out);
/* Cells come row by row, the headings first. A column of numbers is aligned right. */
void aligned_table_put(struct aligned_table *table, const char *text, bool is_number);
/* Prints the rows that still wait, and frees the table. */
void aligned_table_close(struct aligned_table *table);

#endif
