/* Joins files into runs, by the rule of model/segment.h. */
#ifndef GCSIFT_INPUT_ORDER_H
#define GCSIFT_INPUT_ORDER_H

#include "input/extent.h"
#include "input/file_list.h"

/*
 * Links each piece to the one that continues it, and returns the first piece of each chain, by
 * date where all have one and else as given. The list ends with NO_PIECE; the caller frees it.
 */
size_t *order_pieces(const struct pieces *pieces, struct extent *extents);

#endif
