/* Tables of messages. The longest matching prefix selects a rule, whose handler reads the rest. */
#ifndef GCSIFT_PARSE_RULE_H
#define GCSIFT_PARSE_RULE_H

#include "base/span.h"

#include <stdint.h>

struct jvm;
struct rule;

/* Gets the text after the prefix, and may consume it. False: it was not that message. */
typedef bool rule_handler(struct jvm *jvm, struct span *rest, const struct rule *rule);

struct rule {
	const char *prefix; /* two bytes or more */
	rule_handler *handler;
	int argument;
	int collector; /* the one that alone prints this, if any */
};

#define MAX_RULE_TABLES 8

struct indexed_rule {
	uint64_t first_bytes, mask;
	size_t length;
	const struct rule *rule;
};

/* Define it static, with only the tables set; each ends with a zeroed row. Built on first use. */
struct rule_index {
	const struct rule *tables[MAX_RULE_TABLES];
	struct indexed_rule *rows;
	uint16_t starts[257]; /* by a hash of the first two bytes */
};

/* Consumes the prefix of the rule that it returns; NULL when there is none. */
const struct rule *rule_take(struct rule_index *index, struct span *text);

/* Hands the text to its rule, if it has one. Consumes nothing unless that accepts it. */
static inline bool rule_apply(struct rule_index *index, struct jvm *jvm, struct span *text)
{
	struct span rest = *text;
	const struct rule *rule = rule_take(index, &rest);

	if (!rule || !rule->handler(jvm, &rest, rule))
		return false;
	*text = rest;
	return true;
}

#endif
