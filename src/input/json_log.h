/* Finds the lines of a log, and the fields beside them, in JSON objects of any shape. */
#ifndef GCSIFT_INPUT_JSON_LOG_H
#define GCSIFT_INPUT_JSON_LOG_H

#include "input/log_entry.h"

/* Starts zeroed, but for the depth. */
struct json_log {
	uint64_t message_path; /* of the field in which a record was last found, or 0 */
	size_t depth;	       /* how many lines of JSON hold these as their message */
};

/* Sets *status to what entry->take() returned. */
enum entry_form json_log_read(struct json_log *log, struct span text, struct log_entry *entry,
			      int *status);

#endif
