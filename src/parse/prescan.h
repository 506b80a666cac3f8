/* A first reading of one of several files, to learn where it belongs among them. */
#ifndef GCSIFT_PARSE_PRESCAN_H
#define GCSIFT_PARSE_PRESCAN_H

#include "input/extent.h"
#include "input/file_list.h"

/* A file that holds no GC log is passed over, unless the user named it and it is another's log. */
int survey_piece(const struct pieces *pieces, size_t index, struct extent *extent,
		 struct error *err);

#endif
