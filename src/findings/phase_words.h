/* The sentences that say where a pause's time went, and what follows from that. */
#ifndef GCSIFT_FINDINGS_PHASE_WORDS_H
#define GCSIFT_FINDINGS_PHASE_WORDS_H

#include "findings/rule.h"

/* 'scanning the roots ("Ext Root Scanning")'. */
void name_work(struct strbuf *text, const struct split *split, enum work work);
/* Adds sentences, each after a space: the wait, the main work and the CPUs that it had. */
void describe_pause(struct strbuf *text, const struct pause_split *pause);
/* For pauses of that kind, where `split` is the account of one or all of them. */
void advise_on_work(struct rule_result *result, const struct rule_input *input,
		    enum pause_kind kind, const struct split *split, enum work work);

#endif
