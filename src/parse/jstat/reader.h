/* The output of jstat -gc, -gcutil and -gccause. The header row says what each column is. */
#ifndef GCSIFT_PARSE_JSTAT_READER_H
#define GCSIFT_PARSE_JSTAT_READER_H

#include "parse/jvm.h"

extern const struct format jstat_format;

bool jstat_is_header(struct span line);

#endif
