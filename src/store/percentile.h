#ifndef GCSIFT_STORE_PERCENTILE_H
#define GCSIFT_STORE_PERCENTILE_H

#include <sqlite3.h>

/* Adds the aggregate percentile(x, p): by nearest rank, as the figures are, with p from 0 to 100.
 */
int percentile_register(sqlite3 *db);

#endif
