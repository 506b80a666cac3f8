/* A pool of strings in which equal texts share one pointer. */
#ifndef GCSIFT_BASE_NAMES_H
#define GCSIFT_BASE_NAMES_H

#include "base/span.h"

/* Starts zeroed. */
struct names {
	struct name *slots;
	size_t count, capacity;
};

/* The pool's copy, which lasts until names_release(). */
const char *names_intern(struct names *names, struct span text);
/* The same for a string. NULL stays NULL. */
static inline const char *pooled_name(struct names *names, const char *text)
{
	return text ? names_intern(names, span_of(text)) : NULL;
}

void names_release(struct names *names);

#endif
