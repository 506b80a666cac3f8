/* One SQL statement of the user's, which can read the store and do nothing else. */
#ifndef GCSIFT_STORE_QUERY_H
#define GCSIFT_STORE_QUERY_H

#include "store/runs.h"

enum value_type {
	VALUE_NULL,
	VALUE_INTEGER,
	VALUE_REAL,
	VALUE_TEXT,
};

struct value {
	enum value_type type;
	int64_t integer;
	double real;
	const char *text; /* untrusted */
};

struct query;

/* Makes later queries on this store see only the selected runs, and no secret in them. */
int query_narrow(struct store *store, struct selection selection, struct error *err);

/*
 * The error for a wrong table or column lists the right ones. Close it before the store. A
 * temporary store from then on keeps only the events that this statement reads.
 */
struct query *query_open(struct store *store, const char *sql, struct error *err);
void query_close(struct query *query);

size_t query_column_count(const struct query *query);
const char *query_column_name(const struct query *query, size_t column);
/* Returns 1 for a row, 0 at the end, -1 with *err filled. */
int query_next(struct query *query, struct error *err);
/* Its text lasts until the next row. */
struct value query_value(const struct query *query, size_t column);

#endif
