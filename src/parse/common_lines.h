/* Messages that read the same in both formats: ages, free lists, stopped time, Shenandoah's notes.
 */
#ifndef GCSIFT_PARSE_COMMON_LINES_H
#define GCSIFT_PARSE_COMMON_LINES_H

#include "parse/emitter.h"
#include "parse/rule.h"

#define HEAP_WORD_BYTES 8

extern const struct rule common_rules[];

/* For a message that tells nothing but the collector. */
rule_handler on_collector_sign;

/* "1.8.0_472-b08" or "17.0.15+6". */
void send_version(struct jvm *jvm, struct span version);
/* A safepoint that ends at the present moment. */
void send_safepoint(struct jvm *jvm, const char *operation, int64_t duration_ns, int64_t reach_ns);
/* The sum of Shenandoah's pacing table: "1543 of 9803 ms ( 15.7%): <total>". */
bool read_pacing_total(struct jvm *jvm, struct span text);

#endif
