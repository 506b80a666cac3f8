/*
 * An exporter writes the same keys and punctuation in line after line. Once one line has been
 * parsed, the values of the next are what lies between those.
 */
#ifndef GCSIFT_INPUT_JSON_LAYOUT_H
#define GCSIFT_INPUT_JSON_LAYOUT_H

#include "input/log_entry.h"

#define MAX_LAYOUT_FIELDS 128

/* Starts zeroed. */
struct json_layout {
	char between[4096]; /* the line without its values */
	size_t length, count;
	struct layout_field {
		size_t lead_length; /* of what comes between it and the value before */
		struct known_field *known;
		uint64_t path;
	} fields[MAX_LAYOUT_FIELDS];
};

/* The fields of the entry, from `first` on, are all the values in the text. */
void json_layout_learn(struct json_layout *layout, struct span text, struct log_entry *entry,
		       size_t first);
/* Adds the fields of the text to the entry, if it has this layout. */
bool json_layout_apply(const struct json_layout *layout, struct span text, struct log_entry *entry);

#endif
