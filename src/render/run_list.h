#ifndef GCSIFT_RENDER_RUN_LIST_H
#define GCSIFT_RENDER_RUN_LIST_H

#include "store/store.h"

#include <stdio.h>

/* One line for each stored run, with its key figures in human units. */
int run_list_print(struct store *store, FILE *out, struct error *err);

#endif
