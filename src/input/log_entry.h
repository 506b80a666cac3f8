/* One entry of a log platform's export: a line of the JVM's, among fields that say who wrote it. */
#ifndef GCSIFT_INPUT_LOG_ENTRY_H
#define GCSIFT_INPUT_LOG_ENTRY_H

#include "base/span.h"

struct log_entry {
	struct span message;
	uint64_t writer;    /* a hash of the fields that name it; 0 without any */
	const char *stream; /* Docker's "stdout" or "stderr", or NULL */
	bool is_whole;	    /* the message is known to end a line, though without a newline */
};

/* The first member of its owner. */
struct entry_target {
	/* Returns 0 to go on. Anything else stops the reading and is passed up. */
	int (*take)(struct entry_target *target, const struct log_entry *entry);
	/* Whether a record of a GC log begins in the text. */
	bool (*holds_record)(struct span text);
};

enum entry_form {
	ENTRY_NONE,	  /* the text is not of this kind of export */
	ENTRY_UNFINISHED, /* it goes on in the next line */
	ENTRY_TAKEN,
};

enum field_role {
	FIELD_OTHER,
	FIELD_MESSAGE, /* by its name, the likely place of the line */
	FIELD_WRITER,
	FIELD_PATH, /* of the file that the shipper read */
};

/* `parent` is the name of the object that holds the field, or empty. */
enum field_role field_role_of(struct span parent, struct span name);
/* What a field adds to the writer. They are summed, since their order may change. */
uint64_t field_writer(enum field_role role, struct span value);

#endif
