/* The stored runs: choosing among them, replaying them and deleting them. */
#ifndef GCSIFT_STORE_RUNS_H
#define GCSIFT_STORE_RUNS_H

#include "model/sink.h"
#include "store/store.h"

#define MOST_CHOSEN_TAGS 16

/* A run must meet each condition that is not UNKNOWN or NULL. */
struct selection {
	int64_t run_id;
	const char *label, *host;
	const char *tags[MOST_CHOSEN_TAGS]; /* "KEY=VALUE", up to the first NULL */
	int64_t ended_before_ns;
	bool latest_first; /* the runs of the label, not in the order of their ids */
};

#define EVERY_RUN ((struct selection){ .run_id = UNKNOWN, .ended_before_ns = UNKNOWN })

/* Whether it names runs by id, label, host or tag. */
static inline bool names_runs(const struct selection *selection)
{
	return known(selection->run_id) || selection->label || selection->host ||
	       selection->tags[0];
}

/* Starts zeroed; the caller frees `items`. */
struct run_ids {
	int64_t *items;
	size_t count, capacity;
};

bool run_ids_have(const struct run_ids *ids, int64_t id);

/* In the order of their ids. To name runs and match none is an error, except by age. */
int history_select(struct store *store, struct selection selection, struct run_ids *ids,
		   struct error *err);

/* Sends the sink the very events that were stored, run after run. No run at all is an error. */
int history_replay(struct store *store, struct selection selection, struct sink *sink,
		   struct error *err);

/* Deletes one run within the caller's transaction. */
void history_drop_run(struct store *store, int64_t run_id);

/* Gives the runs of `to` the tags that those with the same ids have in `from`. */
int history_copy_tags(struct store *from, struct store *to, struct error *err);

#endif
