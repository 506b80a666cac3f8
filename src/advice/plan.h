/* Advice under construction: what the rules read, and the command line that they edit. */
#ifndef GCSIFT_ADVICE_PLAN_H
#define GCSIFT_ADVICE_PLAN_H

#include "advice/advice.h"
#include "advice/flag_line.h"
#include "findings/findings.h"
#include "predict/container.h"

/* Sizes are bytes, or NAN when unknown. */
struct plan {
	const struct observed_run *observed;
	const struct run *run; /* these four are the observed ones */
	const struct diagnosis *diagnosis;
	const double *figures;
	const struct workload *workload;
	const struct advice_request *request;
	struct layout present;
	struct jvm_flags present_line;
	double live; /* the peak of the live set */

	struct layout advised;
	struct jvm_flags line;
	struct advice *advice;
	bool fixed_trigger;   /* cycles started at the wrong time, so the sizes cannot be judged */
	bool sized_heap;      /* a rule has dealt with the maximum heap */
	size_t changes;	      /* recommendations that alter how the JVM runs */
	const char *headline; /* a headline that overrules the usual ones */
};

/* The first that the run has of a list that FINDING_NONE ends; or FINDING_NONE, which is false. */
enum finding_id plan_first(const struct plan *plan, enum severity least,
			   const enum finding_id *findings);
#define plan_has(plan, ...) \
	plan_first(plan, SEVERITY_INFO, (const enum finding_id[]){ __VA_ARGS__, FINDING_NONE })
#define plan_has_warning(plan, ...) \
	plan_first(plan, SEVERITY_WARNING, (const enum finding_id[]){ __VA_ARGS__, FINDING_NONE })

bool plan_has_flag(const struct plan *plan, const char *name);
/* The value on the line as edited so far, or else the default, or else NAN. */
double plan_flag(const struct plan *plan, const char *name);

/* Opens a recommendation with its reason, and the finding that it answers if the run has that. */
void plan_recommend(struct plan *plan, enum finding_id answers, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* The same without a finding. What follows adds to the latest recommendation. */
#define plan_remark(plan, ...) plan_recommend(plan, FINDING_NONE, __VA_ARGS__)
void plan_predict(struct plan *plan, const char *format, ...) PRINTF_LIKE(2, 3);
/* The prediction, as a model's ranges beside the logged figures. */
void plan_predict_ranges(struct plan *plan, const struct forecast *forecast);
/* For the logged run with those flags, as from forecaster_try(). */
struct forecast plan_forecast(const struct plan *plan, const char *flags);
/*
 * Puts one flag on the line, unless the run's JDK or collector has no use for it. `in_effect`
 * words the value that holds while the flag is absent, or is NULL.
 */
void plan_set(struct plan *plan, const char *in_effect, const char *format, ...) PRINTF_LIKE(3, 4);
void plan_remove(struct plan *plan, const char *name);

/* What to put after the present flags to get the advised line. The caller frees it. */
char *plan_changes_text(const struct plan *plan);

/* Whether MaxRAMPercentage sizes the heap. */
bool plan_in_container(const struct plan *plan);
/* Of the container or the machine, as far as it is known; else NAN. */
double plan_memory(const struct plan *plan);
/* Sets the maximum heap, in the form in which it is given now, and an initial size that fits. */
void plan_set_heap(struct plan *plan, double heap);
/* Commits the whole heap from the start, if it is not yet. */
void plan_fix_heap(struct plan *plan);

/* The rules, in the order in which they run. */
void advise_on_present_flags(struct plan *plan);
void advise_on_memory(struct plan *plan);
void advise_on_cms_trigger(struct plan *plan);
void advise_on_marking(struct plan *plan);
void advise_on_heap_size(struct plan *plan);
void advise_on_footprint(struct plan *plan);
void advise_on_generations(struct plan *plan);
void advise_on_heap_growth(struct plan *plan);
void advise_on_cms(struct plan *plan);
void advise_on_g1(struct plan *plan);
void advise_on_concurrent(struct plan *plan);
void advise_on_triggers(struct plan *plan);

/* Whether the goal and the findings allow a larger heap at all. */
bool may_raise_heap(const struct plan *plan);
/* Raises the heap if the live set leaves too little of it. Returns whether it did. */
bool make_room(struct plan *plan);
/* Raises the heap towards that size, with the reason. False where memory or 32 GB prevent it. */
bool raise_heap(struct plan *plan, double wanted, enum finding_id answers, const char *reason);

#endif
