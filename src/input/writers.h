/*
 * Tells the JVMs of an export apart by the fields of its entries. A field with a name such as "pod"
 * names the writer outright. Any other is a label, and the log decides what a change of it means:
 * a line that cannot follow those of the most similar writer has a new one, and a label that keeps
 * changing between lines that do follow is given up. One that goes back and forth, and
 * leaves it in doubt whose lines have been read, stops the reading.
 */
#ifndef GCSIFT_INPUT_WRITERS_H
#define GCSIFT_INPUT_WRITERS_H

#include "input/log_entry.h"

#define MAX_LABELS 64

struct log_writer {
	uint64_t id;
	uint64_t named, key; /* hashes of the fields that name it, and of those and its labels */
	bool has_recurred;   /* two entries had the same key */
	uint64_t former[16]; /* a ring of the values that its labels had */
	size_t former_count, label_count;
	struct writer_label {
		uint64_t path, value;
		bool is_number;	  /* or a date */
		struct span text; /* lasts as long as its entry */
	} labels[MAX_LABELS];
};

struct label_change {
	bool is_first;	      /* a label changes that had been steady */
	bool in_every_line;   /* so far */
	const char *returned; /* the name of one that has an earlier value again, or NULL */
};

enum record_fit {
	FIT_UNKNOWN, /* there is nothing to compare */
	FIT_FOLLOWS,
	FIT_OTHER_JVM,
};

/* Starts zeroed, but for the function and its context. */
struct writers {
	/* Whether the record may come next in that writer's log. */
	enum record_fit (*fit_of)(void *context, uint64_t writer, struct span record,
				  struct label_change change);
	void *context;
	struct log_writer **items; /* the one heard last comes first */
	size_t count, capacity;
	uint64_t unnamed_count;
};

/* An id for the writer of the entry; 0 for the first that no field names. */
uint64_t writers_find(struct writers *writers, struct log_entry *entry, struct span message);
void writers_release(struct writers *writers);

#endif
