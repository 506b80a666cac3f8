#ifndef GCSIFT_STORE_SCHEMA_H
#define GCSIFT_STORE_SCHEMA_H

#include "store/store.h"

/* Checks whose database this is, and creates or migrates its tables. Failure sticks to the store.
 */
void schema_prepare(struct store *store);

#endif
