/* What happens while the application runs: concurrent steps, safepoints, Epsilon's heap, warnings.
 */
#ifndef GCSIFT_PARSE_UNIFIED_BETWEEN_PAUSES_H
#define GCSIFT_PARSE_UNIFIED_BETWEEN_PAUSES_H

#include "parse/rule.h"

extern const struct rule between_pauses_rules[];

#endif
