/*
 * What lets a later ingest find a run among thousands without reading their events.
 *
 * Two stretches of one run that overlap share an end of one of them. Landmarks, indexed by key, are
 * the GC events at the ends of the stored stretches: they are looked for in the new log. Digests
 * hold two bytes for every stored GC event, by time: the start of the new log is looked for in
 * them.
 */
#ifndef GCSIFT_STORE_RUN_INDEX_H
#define GCSIFT_STORE_RUN_INDEX_H

#include "model/event.h"
#include "store/store.h"

struct run_index;

/* Replaces those that the run has. It must take all the run's events. Failures stick to the store.
 */
struct run_index *run_index_new(struct store *store, int64_t run_id);
void run_index_take(struct run_index *index, int64_t event_id, const struct event *event);
/* More events may follow. */
void run_index_flush(struct run_index *index);
void run_index_free(struct run_index *index);

/* False only if the run does not have the event. */
bool run_index_may_hold(struct store *store, int64_t run_id, const struct event *event);

#endif
