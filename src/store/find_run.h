/* Which stored runs may be parts of one that is being ingested. Only a splice can tell. */
#ifndef GCSIFT_STORE_FIND_RUN_H
#define GCSIFT_STORE_FIND_RUN_H

#include "store/event_buffer.h"
#include "store/runs.h"

/* One run of the input. */
struct sought_run {
	const struct event_buffer *buffer;
	const char *host; /* from --host */
	int64_t own_id;	  /* the run that an earlier commit made of it, or UNKNOWN */
};

/*
 * Lasts for one transaction, and borrows the runs of the input. The parser held those to be
 * different runs, so only a shared event joins one to a stored run that another has claimed.
 */
struct run_finder *finder_new(struct store *store, struct names *pool,
			      const struct sought_run *runs, size_t count);
void finder_claim(struct run_finder *finder, const struct run_ids *ids);
void finder_free(struct run_finder *finder);

/* These add ids to the list. Failures stick to the store. */
/* The runs that have an end, or the end of a gap or a file, in this one from that block on. */
void find_by_landmarks(struct run_finder *finder, const struct sought_run *run, size_t first_block,
		       struct run_ids *ids);
/* The runs that have the start of this one inside them. */
void find_by_digests(struct run_finder *finder, const struct sought_run *run, struct run_ids *ids);
/* In the same rotated set: the runs of one pause at most whose time lies within this one's, or the
 * latest around it if it is such a fragment. */
void find_fragments(struct run_finder *finder, const struct sought_run *run, struct run_ids *ids);

/* One that begins alike in the same set, where either is only a header so far. Or UNKNOWN. */
int64_t find_by_header(struct run_finder *finder, const struct sought_run *run);

struct neighbour_run {
	int64_t id;	  /* UNKNOWN if there is none */
	int64_t position; /* for splice_runs() */
};

/* The run that this one continues or, without `comes_before`, that continues it. */
struct neighbour_run find_neighbour(struct run_finder *finder, const struct sought_run *run,
				    bool comes_before);

#endif
