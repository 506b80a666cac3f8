/* The rules behind the findings. Each returns whether it holds, and then fills the result. */
#ifndef GCSIFT_FINDINGS_RULE_H
#define GCSIFT_FINDINGS_RULE_H

#include "analysis/evidence.h"
#include "base/strbuf.h"
#include "findings/findings.h"

/* This many Full GCs in a row that make no room mean an exhausted heap. */
#define EXHAUSTING_STREAK 3
/* Fewer events of a kind may be chance. */
#define REPEATED 3
#define HARMFUL_PAUSE_NS (500 * NS_PER_MS)

struct rule_result {
	enum severity severity;
	struct citation citation;
	struct strbuf message, evidence, remedy;
	enum finding_id
		blame; /* the finding that explains this one, in place of the table's choice */
	const char *for_xmx;  /* set beforehand: what name_flags() says in place of -Xmx */
	enum finding_id root; /* not the rule's to set; FINDING_NONE where the rule does not hold */
};

/* Sets the severity and the place, if any, of a rule that holds. Returns true. */
bool holds(struct rule_result *result, enum severity severity, const struct citation *citation);

static inline enum severity warning_if(bool harmful)
{
	return harmful ? SEVERITY_WARNING : SEVERITY_INFO;
}

static inline enum severity critical_if(bool severe)
{
	return severe ? SEVERITY_CRITICAL : SEVERITY_WARNING;
}

/*
 * Ends a remedy with the flags that decide the matter. Their values are for the advice to compute,
 * and so is their direction: it weighs all findings together, and may move a flag either way.
 * It leaves -Xmx out where the heap was never half used.
 */
void name_flags(struct rule_result *result, const char *flags);
/* Where there are such reports: quotes the first, holds as critical, and returns true. */
bool holds_by_error(const struct oom_reports *reports, struct rule_result *result);
/* "1 stall", "1,200 stalls". */
struct short_text counted(int64_t count, const char *noun);
/* Of the observed time; NAN without a clock. */
double share_of_time(const struct analysis *analysis, double ns);
/* Young, mixed and full pauses. */
int64_t collections_of(const struct analysis *analysis);
/* Gives the remedy for a pause that the host held up, and blames the finding for that. */
void advise_on_limit(struct rule_result *result, const struct analysis *analysis,
		     enum pause_limit limit);
/* Which of host-few-cpus and host-no-parallelism holds, if either. */
enum finding_id lacks_cpus(const struct analysis *analysis);
/* Gives the remedy of that one. */
void advise_on_cpus(struct rule_result *result, const struct analysis *analysis);
/* The unusual work that took most of the notable young pauses. */
enum work slowest_phase(const struct pause_work *work);
/* 'scanning the roots ("Ext Root Scanning")'. */
void name_work(struct strbuf *text, const struct split *split, enum work work);
/* Adds sentences, each after a space: the wait, the main work and the CPUs that it had. */
void describe_pause(struct strbuf *text, const struct pause_split *pause);
/* For pauses of that kind, where `split` is the account of one or all of them. */
void advise_on_work(struct rule_result *result, const struct analysis *analysis,
		    enum pause_kind kind, const struct split *split, enum work work);

#define BYTES(bytes) human_bytes((double)(bytes)).text
#define TIME(ns) human_duration((double)(ns)).text
#define COUNT(count) human_count((double)(count)).text
#define COUNTED(count, noun) counted(count, noun).text

typedef bool rule(const struct analysis *analysis, struct rule_result *result);

/* The part of metaspace-leak that needs no trend. */
rule judge_metaspace_ran_out;

#define ROW(constant, name, judge, ...) rule judge;
#include "findings/table.h"

#endif
