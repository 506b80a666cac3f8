/* Whether a record is of a JVM that is being read, where the fields of an export leave it open. */
#ifndef GCSIFT_PARSE_SAME_JVM_H
#define GCSIFT_PARSE_SAME_JVM_H

#include "input/writers.h"

/* For struct writers. The context is a struct jvm_table. */
enum record_fit record_fit_of(void *context, uint64_t writer, struct span record,
			      struct label_change *change);

#endif
