/* The output of jstat -gc, -gcutil and -gccause. The header row says what each column is. */
#ifndef GCSIFT_PARSE_JSTAT_READER_H
#define GCSIFT_PARSE_JSTAT_READER_H

#include "base/span.h"

#include <stdint.h>

#define MAX_JSTAT_COLUMNS 32

struct jvm;

struct jstat_state {
	unsigned char columns[MAX_JSTAT_COLUMNS];
	size_t column_count;
	int64_t last_count;
};

bool jstat_is_header(struct span line);
/* Takes a header or a row. False for any other line. */
bool jstat_read_line(struct jvm *jvm, struct span line);

#endif
