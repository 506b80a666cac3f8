/* Finds pieces that repeat one another: the same file twice, or copies taken at different times. */
#ifndef GCSIFT_INPUT_OVERLAP_H
#define GCSIFT_INPUT_OVERLAP_H

#include "input/extent.h"
#include "input/file_list.h"

/* Marks redundant pieces and links overlapping ones. Every shared line is compared. */
int overlap_find(const struct pieces *pieces, struct extent *extents, struct error *err);

#endif
