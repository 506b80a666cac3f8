/* Writes one run: its events, and all that analysis derives from them. Failures stick to the store.
 */
#ifndef GCSIFT_STORE_WRITER_H
#define GCSIFT_STORE_WRITER_H

#include "model/event.h"
#include "store/store.h"

struct writer;

/*
 * The writer takes all the events of the run, from its first, with names that outlast it. The
 * first `kept` of them are stored already; stored rows after those are deleted.
 */
struct writer *writer_new(struct store *store, int64_t run_id, int64_t kept);
void writer_take(struct writer *writer, const struct event *event);
/* Brings the run's description, figures and findings up to date. More events may follow. */
void writer_flush(struct writer *writer);
/* In a later transaction: false when someone else has changed the run since the flush. */
bool writer_is_current(const struct writer *writer);
void writer_free(struct writer *writer);

#endif
