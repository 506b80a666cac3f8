/* Turns events into rows of their tables. Failures stick to the store. */
#ifndef GCSIFT_STORE_INSERTER_H
#define GCSIFT_STORE_INSERTER_H

#include "analysis/derived.h"
#include "model/event.h"
#include "store/store.h"

struct inserter *inserter_new(struct store *store);
void inserter_free(struct inserter *inserter);

/* The events up to a flush must be of one run, and have names that last until then. */
void inserter_add(struct inserter *inserter, int64_t id, const struct event *event,
		  const struct derived *derived);
void inserter_flush(struct inserter *inserter);

#endif
