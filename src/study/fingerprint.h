/* Tells whether two inputs show the same JVM run, whatever they are called and however they end. */
#ifndef GCSIFT_STUDY_FINGERPRINT_H
#define GCSIFT_STUDY_FINGERPRINT_H

#include "model/event.h"

struct event_print {
	int64_t time_ns;
	uint64_t hash;
};

/* The run's pauses or, if it shows none, its cycles and readings of the heap. Starts zeroed. */
struct fingerprint {
	struct event_print *items;
	size_t count, capacity;
	bool has_pauses;
	int64_t clock_origin_ns; /* the date at time 0, if there is an item and the log has dates */
};

void fingerprint_take(struct fingerprint *fingerprint, const struct event *event);
/* Either may begin or end earlier than the other, or have gaps. */
bool fingerprints_match(const struct fingerprint *a, const struct fingerprint *b);
void fingerprint_release(struct fingerprint *fingerprint);

#endif
