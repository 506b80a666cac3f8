/* Files that people mistake for HotSpot GC logs. */
#ifndef GCSIFT_PARSE_UNSUPPORTED_H
#define GCSIFT_PARSE_UNSUPPORTED_H

#include "input/lines.h"

struct unsupported_format {
	const char *what; /* with the remedy */
	bool is_binary;	  /* so nothing in the file can be a log */
};

/* NULL when the line gives nothing away. */
const struct unsupported_format *unsupported_format_of(const struct line *line);

#endif
