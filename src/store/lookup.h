/* Single stored events, found without reading their run. End with rows_stop(). */
#ifndef GCSIFT_STORE_LOOKUP_H
#define GCSIFT_STORE_LOOKUP_H

#include "store/row_read.h"

struct lookup {
	struct store *store;
	struct names *pool;
};

/* The nearest event of that type in the same run, from that id on or back. False without one. */
bool lookup_from(const struct lookup *lookup, enum event_type type, int64_t id,
		 struct stored_event *out);
bool lookup_back_from(const struct lookup *lookup, enum event_type type, int64_t id,
		      struct stored_event *out);
/* The id at which the run's events of that type stop being earlier than the time. */
int64_t lookup_time(const struct lookup *lookup, int64_t run_id, enum event_type type,
		    int64_t time_ns);
/* Whether the run has the same action. */
bool lookup_action(const struct lookup *lookup, int64_t run_id, const struct event *action);

#endif
