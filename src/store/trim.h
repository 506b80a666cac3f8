/* Takes out of a run's events what the store no longer keeps. The buffer is left sealed. */
#ifndef GCSIFT_STORE_TRIM_H
#define GCSIFT_STORE_TRIM_H

#include "store/event_buffer.h"

/* The events that ended before the date, unless that is all of them. */
void trim_before(struct event_buffer *run, int64_t date_ns);
/* Its --work. */
void trim_work(struct event_buffer *run);

#endif
