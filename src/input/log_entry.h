/* One entry of a log platform's export: a line of the JVM's, among fields that say who wrote it. */
#ifndef GCSIFT_INPUT_LOG_ENTRY_H
#define GCSIFT_INPUT_LOG_ENTRY_H

#include "base/span.h"

enum entry_form {
	ENTRY_NONE,	  /* the text is not of this kind of export */
	ENTRY_UNFINISHED, /* it goes on in the next line */
	ENTRY_DAMAGED,
	ENTRY_TAKEN,
};

enum field_role {
	FIELD_UNSEEN,
	FIELD_OTHER,   /* its name says nothing; it may still tell JVMs apart */
	FIELD_VARIES,  /* from line to line of one JVM */
	FIELD_MESSAGE, /* by its name, the likely place of the line */
	FIELD_STREAM,  /* Docker's "stdout" or "stderr" */
	FIELD_PATH,    /* of the file that the shipper read */
	FIELD_WRITER,
	FIELD_UNNAMED, /* a column without a header, which is read as a line prefix is */
};

struct entry_field {
	uint64_t path; /* a hash of its name and of those around it */
	enum field_role role;
	struct span value;
};

/* The first member of its owner. Starts zeroed, but for the functions. Free `items`. */
struct log_entry {
	/*
	 * Gets the line, while its fields are here. `is_plain` says that it is one line of
	 * printable text, but for a newline at its end. Returns as a line_handler does.
	 */
	int (*take)(struct log_entry *entry, struct span message, bool is_plain);
	/* Whether a record of a GC log begins in the text. */
	bool (*holds_record)(struct span text);

	/* The fields, after those of any batch or entry around this one. */
	struct entry_field *items;
	size_t count, capacity;
	/* Every entry has much the same fields. */
	struct known_field {
		uint64_t path;
		enum field_role role;
		char name[24];	       /* for a message; it may be cut */
		unsigned change_count; /* between lines of one JVM */
		bool was_tested;       /* one of them came with a record that did follow */
		bool has_numbers;      /* of several digits */
	} known[512];
};

/* By its name alone. `parent` is the name of the object that holds the field, or empty. */
enum field_role field_role_of(struct span parent, struct span name);
void entry_add(struct log_entry *entry, uint64_t path, struct span parent, struct span name,
	       struct span value);
/* Lasts until the next call. */
struct known_field *entry_known_field(struct log_entry *entry, uint64_t path);

#endif
