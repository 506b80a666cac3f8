/* A history of runs in one SQLite file. After any failure, only closing it is left. */
#ifndef GCSIFT_STORE_STORE_H
#define GCSIFT_STORE_STORE_H

#include "base/error.h"

enum store_access {
	STORE_READ,	 /* sees the file as it was when opened */
	STORE_CHANGE,	 /* the file must exist */
	STORE_CREATE,	 /* a new file is made at the first write */
	STORE_FOLLOW,	 /* makes it at once; commits do not wait for readers */
	STORE_TEMPORARY, /* needs no path: on disk, and gone when closed */
};

struct store;

/*
 * Refuses, untouched, a file that is not gcsift's or is of a later version. Waits for locks, and
 * calls on_long_wait, if given, when that takes long enough to puzzle someone.
 */
struct store *store_open(const char *path, enum store_access access,
			 void (*on_long_wait)(const char *name), struct error *err);
/* Makes the file, if that was put off. A failure sticks to the store. */
void store_connect(struct store *store);
void store_close(struct store *store);
/* Closes it after a failed command, and removes a file that was made for nothing. */
void store_abandon(struct store *store);

#endif
