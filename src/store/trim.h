/* Takes out of a run's events what the store no longer keeps. The buffer is left sealed. */
#ifndef GCSIFT_STORE_TRIM_H
#define GCSIFT_STORE_TRIM_H

#include "store/event_buffer.h"

/* Its --work and, if the date is known, the events that ended before it, unless that is all. */
void trim_run(struct event_buffer *run, int64_t date_ns);

#endif
