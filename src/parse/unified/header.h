/* What a JVM says of itself as it starts. */
#ifndef GCSIFT_PARSE_UNIFIED_HEADER_H
#define GCSIFT_PARSE_UNIFIED_HEADER_H

#include "model/run.h"
#include "parse/rule.h"

extern const struct rule unified_header_rules[];

/* The collector that a line such as "Using G1" announces, if it is one. */
enum collector announced_collector(struct span message);

#endif
