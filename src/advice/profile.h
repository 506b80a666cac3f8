/* What the what-if model needs to know of a run's collections, in bounded memory. */
#ifndef GCSIFT_ADVICE_PROFILE_H
#define GCSIFT_ADVICE_PROFILE_H

#include "analysis/effect.h"
#include "model/event.h"

struct profile;

struct profile *profile_new(void);
/* Keeps none of the event's pointers. */
void profile_take(struct profile *profile, const struct event *event, const struct effect *effect);
void profile_free(struct profile *profile);

#endif
