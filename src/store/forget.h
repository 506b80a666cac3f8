#ifndef GCSIFT_STORE_FORGET_H
#define GCSIFT_STORE_FORGET_H

#include "store/runs.h"

struct forgotten {
	int64_t run_count, pause_count;
	int64_t trimmed_run_count, trimmed_pause_count, undated_run_count;
};

/*
 * In one transaction, and gives the space back to the file system. With `trims`, the runs that
 * meet all the conditions but the age lose their events of that age, for good.
 */
int history_forget(struct store *store, struct selection selection, bool trims,
		   struct forgotten *forgotten, struct error *err);

#endif
