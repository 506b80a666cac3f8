/* Finds the lines of a log, and their writers, in a JSON value of any shape. */
#ifndef GCSIFT_INPUT_JSON_LOG_H
#define GCSIFT_INPUT_JSON_LOG_H

#include "input/log_entry.h"

/* Starts zeroed. */
struct json_log {
	uint64_t message_path; /* a hash of the keys under which a record was last found */
	struct {
		uint64_t path;
		enum field_role role;
	} roles[64]; /* every entry has much the same fields */
};

/* `writer` is that of the wrappers around the text. Sets *status to what the target returned. */
enum entry_form json_log_read(struct json_log *log, struct span text, uint64_t writer,
			      struct entry_target *target, int *status);

#endif
