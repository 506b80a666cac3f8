/* Joins rotated files into runs by their content. File names only decide doubtful cases. */
#ifndef GCSIFT_INPUT_ORDER_H
#define GCSIFT_INPUT_ORDER_H

#include "input/extent.h"
#include "input/file_list.h"

/*
 * Links each piece to the one that continues it, and returns the first piece of each chain, by
 * date where all have one and else as given. The list ends with NO_PIECE; the caller frees it.
 */
size_t *order_pieces(const struct pieces *pieces, struct extent *extents);

/* As the files of one rotated set are. */
bool named_alike(const char *a, const char *b);

#endif
