/* The rows of a query, printed as they come. */
#ifndef GCSIFT_RENDER_QUERY_RESULT_H
#define GCSIFT_RENDER_QUERY_RESULT_H

#include "store/query.h"

#include <stdio.h>

enum result_format {
	RESULT_TABLE,
	RESULT_CSV,
	RESULT_JSON,
	RESULT_FORMAT_COUNT
};

/* From the value of --format. NULL is the table. */
int result_format_named(const char *name, enum result_format *format, struct error *err);

/* Stops early when the output fails, which the caller finds by ferror(). */
int result_print(struct store *store, const char *sql, enum result_format format, FILE *out,
		 struct error *err);
/* The stored runs: as a table their key figures in human units, and else every column. */
int run_list_print(struct store *store, enum result_format format, FILE *out, struct error *err);

#endif
