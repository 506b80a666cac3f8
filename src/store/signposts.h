/*
 * What lets a later ingest find a run among thousands without reading their events.
 *
 * Two stretches of one run that overlap share an end of one of them. Landmarks, indexed by key, are
 * the actions at the ends of the stored stretches: they are looked for in the new log. Digests hold
 * two bytes for every stored action, by time: the start of the new log is looked for in them.
 */
#ifndef GCSIFT_STORE_SIGNPOSTS_H
#define GCSIFT_STORE_SIGNPOSTS_H

#include "model/event.h"
#include "store/store.h"

struct signposts;

/* Replaces those that the run has. It must take all the run's events. Failures stick to the store.
 */
struct signposts *signposts_new(struct store *store, int64_t run_id);
void signposts_take(struct signposts *signposts, int64_t event_id, const struct event *event);
/* More events may follow. */
void signposts_flush(struct signposts *signposts);
void signposts_free(struct signposts *signposts);

/* False only if the run does not have the action. */
bool signposts_allow(struct store *store, int64_t run_id, const struct event *action);

#endif
