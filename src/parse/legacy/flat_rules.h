/* Brackets that are written in one go and hold no others. Prefixes follow the "[". */
#ifndef GCSIFT_PARSE_LEGACY_FLAT_RULES_H
#define GCSIFT_PARSE_LEGACY_FLAT_RULES_H

#include "parse/rule.h"

extern const struct rule leaf_rules[];

#endif
