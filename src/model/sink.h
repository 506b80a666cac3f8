/* Where events go. The parser and the store's replay both drive one of these. */
#ifndef GCSIFT_MODEL_SINK_H
#define GCSIFT_MODEL_SINK_H

#include "base/error.h"
#include "model/event.h"

/* What only the store knows of a run. Lasts for the call. */
struct run_origin {
	int64_t id; /* UNKNOWN when read from a log */
	const char *label;
	const char *host;
};

/*
 * A sink is the first member of its owner. Several runs may be open at once; they begin in the
 * order of the input. After a failure, on either side, nothing more is called, and the owner
 * releases the runs that are still open.
 */
struct sink {
	/* Returns the owner's handle for the run, or NULL with *err filled. */
	void *(*begin_run)(struct sink *sink, const struct run_origin *origin, struct error *err);
	int (*take_event)(struct sink *sink, void *run, const struct event *event,
			  struct error *err);
	int (*end_run)(struct sink *sink, void *run, struct error *err);
};

#endif
