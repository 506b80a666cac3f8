/* Joins files into runs, by the rule of model/segment.h. */
#ifndef GCSIFT_INPUT_ORDER_H
#define GCSIFT_INPUT_ORDER_H

#include "input/extent.h"
#include "input/file_list.h"

/*
 * Links each extent to the one that continues it, and returns the pieces in the order of reading.
 * NO_PIECE ends each stream, and once more the list. Streams come by date where all have one, and
 * else as given. The caller frees the list.
 */
size_t *order_pieces(const struct pieces *pieces, const struct extents *list);

#endif
