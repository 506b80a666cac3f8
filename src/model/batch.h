/*
 * A sink that passes events on some dozens at a time. The code that reads a pause and the code that
 * analyses it do not fit in the processor's instruction caches together, so each is quicker in a
 * loop of its own. All events have been passed on when their run ends.
 */
#ifndef GCSIFT_MODEL_BATCH_H
#define GCSIFT_MODEL_BATCH_H

#include "model/sink.h"

/* To be released with free(). */
struct sink *batch_new(struct sink *next);

#endif
