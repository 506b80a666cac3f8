/*
 * Tells the JVMs of an export apart by the fields of its entries. A field with a name such as "pod"
 * names the writer outright. Any other is a label, and the log decides what its first change means:
 * another writer, if the line cannot follow those of a known one, and else that the label varies.
 * The first lines of two JVMs can pass for those of one, so that guess is put to the test whenever
 * the label has an earlier value again.
 */
#ifndef GCSIFT_INPUT_WRITERS_H
#define GCSIFT_INPUT_WRITERS_H

#include "input/log_entry.h"

#define MAX_LABELS 64

struct log_writer {
	uint64_t id;
	uint64_t named, key; /* hashes of the fields that name it, and of those and its labels */
	bool has_recurred;   /* it has more than one entry */
	size_t label_count;
	struct writer_label {
		uint64_t path, value;
		struct span text; /* lasts as long as its entry */
	} labels[MAX_LABELS];
};

/* Where a record lies in the life of its JVM. Either may be UNKNOWN. */
struct record_time {
	int64_t jvm_start_ns, time_ns;
};

struct label_change {
	bool has_recurred;	 /* as in the writer */
	const char *returned;	 /* the name of a label that has an earlier value again, or NULL */
	bool may_be_name;	 /* that value */
	bool was_tested;	 /* it came with a record that did follow */
	bool is_first_test;	 /* of the label */
	struct record_time then; /* of the record that last had the value */
	struct record_time now;	 /* set by fit_of() */
};

enum record_fit {
	FIT_OTHER_JVM,
	FIT_UNKNOWN, /* there is nothing to compare */
	FIT_FOLLOWS,
};

/* Starts zeroed, but for the functions and the context. */
struct writers {
	/*
	 * Whether the record may come next in that writer's log. It stops the reading if a label
	 * that has returned shows that the lines of two JVMs were read as one's.
	 */
	enum record_fit (*fit_of)(void *context, uint64_t writer, struct span record,
				  struct label_change *change);
	void *context;
	/* Whether a line that begins no record may be part of one. */
	bool (*continues_record)(struct span text);
	struct log_writer **items; /* the one heard last comes first */
	size_t count, capacity;
	uint64_t unnamed_count;
	struct former_value {
		uint64_t hash; /* of the writer's id and the label's value */
		bool was_tested;
		struct record_time time;
	} * former; /* a cache */
};

/* An id for the writer of the entry; 0 for the first that no field names. */
uint64_t writers_find(struct writers *writers, struct log_entry *entry, struct span message);
void writers_release(struct writers *writers);

#endif
