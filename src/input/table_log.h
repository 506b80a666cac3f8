/* Finds the lines of a log, and their writers, in an export with commas, semicolons or tabs. */
#ifndef GCSIFT_INPUT_TABLE_LOG_H
#define GCSIFT_INPUT_TABLE_LOG_H

#include "input/log_entry.h"

#define MAX_TABLE_COLUMNS 256

/* Starts zeroed. */
struct table_log {
	char *header;	/* the first line that has the name of a known field */
	char separator; /* NUL until a row has shown the layout */
	bool has_header, has_quotes;
	size_t column_count, message_column;
	unsigned char roles[MAX_TABLE_COLUMNS]; /* enum field_role */
};

/* For a line before the first record: keeps it if it may name the columns. */
void table_log_consider_header(struct table_log *table, struct span line);
/* The first row that holds a record decides the layout. Sets *status to what the target returned.
 */
enum entry_form table_log_read(struct table_log *table, struct span row,
			       struct entry_target *target, int *status);
void table_log_release(struct table_log *table);

#endif
