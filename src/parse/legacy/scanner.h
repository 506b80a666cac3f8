/* Finds the brackets, sizes and durations in a line of a legacy log, whatever lies between them. */
#ifndef GCSIFT_PARSE_LEGACY_SCANNER_H
#define GCSIFT_PARSE_LEGACY_SCANNER_H

#include "parse/jvm.h"

extern const struct format legacy_format;

#endif
