/* Finds the lines of a log, and the fields beside them, in an export with commas, semicolons or
 * tabs. */
#ifndef GCSIFT_INPUT_TABLE_LOG_H
#define GCSIFT_INPUT_TABLE_LOG_H

#include "input/log_entry.h"

#define MAX_TABLE_COLUMNS 256

struct table_cells {
	struct span items[MAX_TABLE_COLUMNS]; /* without their outer quotes */
	size_t count;
};

/* Starts zeroed. */
struct table_log {
	char *header;	/* the first line that has the name of a known field */
	char separator; /* NUL until a row has shown the layout */
	bool has_header, has_quotes;
	size_t column_count, message_column;
	struct table_cells names; /* in the header */
	char *unquoted;
};

/* For a line before the first record: keeps it if it may name the columns. */
void table_log_consider_header(struct table_log *table, struct span line);
/* The first row that holds a record decides the layout. Sets *status to what entry->take()
 * returned.
 */
enum entry_form table_log_read(struct table_log *table, struct span row, struct log_entry *entry,
			       int *status);
void table_log_release(struct table_log *table);

#endif
