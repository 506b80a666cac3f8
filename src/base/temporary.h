#ifndef GCSIFT_BASE_TEMPORARY_H
#define GCSIFT_BASE_TEMPORARY_H

#include "base/error.h"

/* A file without a name, which goes when it is closed. Returns its descriptor, or -1 with errno. */
int temporary_open(void);
/* Fills *err from errno, for a failure to make or use one. Returns -1. */
int temporary_error(struct error *err);

#endif
