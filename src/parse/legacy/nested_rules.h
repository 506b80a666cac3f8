/* Brackets that begin a record, or a timed part of one. Prefixes follow the "[". */
#ifndef GCSIFT_PARSE_LEGACY_NESTED_RULES_H
#define GCSIFT_PARSE_LEGACY_NESTED_RULES_H

#include "parse/rule.h"

extern const struct rule opener_rules[];
/* What parentheses inside a record say of it. Prefixes include the "(". */
extern const struct rule note_rules[];

#endif
