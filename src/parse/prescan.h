/* A first reading of one of several files, to learn where it belongs among them. */
#ifndef GCSIFT_PARSE_PRESCAN_H
#define GCSIFT_PARSE_PRESCAN_H

#include "input/extent.h"
#include "input/file_list.h"

/*
 * A file that holds no GC log is passed over, unless the user named it and it is another's log.
 * With `may_skip`, only the two ends of a long file are parsed, if they show one run.
 */
int survey_piece(const struct pieces *pieces, size_t index, bool may_skip, struct extents *extents,
		 struct error *err);

#endif
