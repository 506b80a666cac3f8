/* ZGC's cycles, the tables printed before each ends, and its stalls. */
#ifndef GCSIFT_PARSE_UNIFIED_ZGC_H
#define GCSIFT_PARSE_UNIFIED_ZGC_H

#include "parse/unified/state.h"

extern const struct rule zgc_rules[];

/* "6M used, 6M committed, 1088M reserved". */
bool zgc_read_metaspace(struct jvm *jvm, struct span text);

#endif
