/* A history of runs in one SQLite file. After any failure, only store_close() is left. */
#ifndef GCSIFT_STORE_STORE_H
#define GCSIFT_STORE_STORE_H

#include "base/error.h"

enum store_access {
	STORE_READ,   /* sees the file as it was when opened */
	STORE_CHANGE, /* the file must exist */
	STORE_CREATE,
	STORE_FOLLOW,	 /* the same, with commits that do not wait for readers */
	STORE_TEMPORARY, /* needs no path: on disk, and gone when closed */
};

struct store;

/*
 * Refuses, untouched, a file that is not gcsift's or is of a later version. Waits for locks, and
 * calls on_long_wait, if given, when that takes long enough to puzzle someone.
 */
struct store *store_open(const char *path, enum store_access access,
			 void (*on_long_wait)(const char *name), struct error *err);
void store_close(struct store *store);

#endif
