#ifndef GCSIFT_STORE_SQL_HELP_H
#define GCSIFT_STORE_SQL_HELP_H

#include "store/store.h"

/* Says why SQLite has just refused this SQL, with the right names for a wrong one. Returns -1. */
int sql_explain_failure(struct store *store, const char *sql, struct error *err);

#endif
