/* The picture of the heap that both formats print at exit, and on request around each pause. */
#ifndef GCSIFT_PARSE_HEAP_SUMMARY_H
#define GCSIFT_PARSE_HEAP_SUMMARY_H

#include "parse/rule.h"

struct heap_summary {
	bool at_exit;
	bool survivor_is_empty;
	int64_t young_used_bytes, young_capacity_bytes, exit_heap_bytes;
	int64_t meta_bytes; /* for the next pause; 0 without one */
};

extern const struct rule heap_summary_rules[];

#endif
