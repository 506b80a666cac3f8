#ifndef GCSIFT_STORE_SCHEMA_H
#define GCSIFT_STORE_SCHEMA_H

#include "store/store.h"

/*
 * Checks whose database this is, and creates or migrates its tables. A reader takes an older
 * format as it is. Failures stick to the store.
 */
void schema_prepare(struct store *store);
/* In "main" or "temp". */
void schema_write_runs_view(struct store *store, const char *database);

#endif
