/* The JVMs that write to one stream, and which of them a line belongs to. */
#ifndef GCSIFT_PARSE_JVM_TABLE_H
#define GCSIFT_PARSE_JVM_TABLE_H

#include "parse/emitter.h"
#include "parse/unified/decorators.h"

/* Beyond this, the one that has been silent longest counts as ended, and may not come back. */
#define MAX_OPEN_JVMS 1024

/* Starts zeroed, but for the reading. */
struct jvm_table {
	struct reading *reading;
	struct jvm *jvms[MAX_OPEN_JVMS]; /* the one heard last comes first */
	size_t count;
	struct {
		uint64_t *items; /* hashes of their identities */
		size_t count, capacity;
	} displaced;
};

/* NULL when there is none, unless `may_add`. */
struct jvm *jvm_table_find(struct jvm_table *table, enum log_format format, struct prefix prefix,
			   bool may_add);
struct jvm *jvm_table_find_unified(struct jvm_table *table, const struct prefix *prefix,
				   const struct unified_line *line, bool may_add);
/* For a line of the application's: the run with this prefix, else the JVM heard last. */
struct jvm *jvm_table_find_writer(const struct jvm_table *table, struct prefix prefix);

bool jvm_table_has_run(const struct jvm_table *table, enum log_format format);
/* Whether a JVM of this format writes here for the same source, without a prefix. */
bool jvm_table_has_bare(const struct jvm_table *table, enum log_format format,
			struct prefix prefix);

/* Ends every run and forgets its JVM. */
void jvm_table_end_all(struct jvm_table *table);
void jvm_table_release(struct jvm_table *table);

#endif
