#include "study/trial.h"

#include "advice/flag_line.h"
#include "base/text.h"

#include <stdlib.h>

#define LEAST_SHARE_OF_WORK 0.67
/* A run without pauses needs a logarithm too. */
#define LEAST_MEASURE 0.01
/* Of a two-sided 95% margin, about this much is a one-sided one. */
#define ONE_SIDED_SHARE 0.78

void started_jvm_release(struct started_jvm *jvm)
{
	free(jvm->log);
	free(jvm->program);
	free(jvm->flags);
	studies_release(&jvm->studies);
}

void execution_release(struct execution *execution)
{
	for (size_t i = 0; i < execution->jvms.count; i++)
		started_jvm_release(&execution->jvms.items[i]);
	free(execution->jvms.items);
}

static const struct study *study_of_jvm(const struct started_jvm *jvm)
{
	return jvm->studies.count > 0 ? jvm->studies.items[0] : NULL;
}

const struct study *trial_study(const struct trial *trial)
{
	return study_of_jvm(&trial->jvm);
}

static double stopped_ms(const double *figures)
{
	return or_else(figures[FIGURE_PAUSE_TOTAL_MS], 0) +
	       or_else(figures[FIGURE_STALL_TOTAL_MS], 0) +
	       or_else(figures[FIGURE_PACING_TOTAL_MS], 0);
}

static double least_allocated(const struct study *study)
{
	return or_else(study->diagnosis->figures[FIGURE_ALLOCATED_BYTES], 0) +
	       or_else(to_double(study->workload->tail_bytes), 0);
}

/* Flags change how much a JVM collects, but hardly what it allocates. */
static double claim_of(const struct started_jvm *jvm, const struct trial *reference)
{
	const struct study *study = study_of_jvm(jvm);

	if (!study)
		return -INFINITY;
	if (!reference)
		return stopped_ms(study->diagnosis->figures) +
		       or_else(study->diagnosis->figures[FIGURE_CYCLE_TOTAL_MS], 0);
	return same_text(jvm->program, reference->jvm.program) -
	       fabs(log((least_allocated(study) + MB) /
			(least_allocated(trial_study(reference)) + MB)));
}

static void measure_jvm(double *measures, const struct study *study)
{
	const double *figures = study->diagnosis->figures;

	measures[MEASURE_STOPPED_MS] = stopped_ms(figures);
	measures[MEASURE_LONGEST_MS] =
		fmax(fmax(figures[FIGURE_PAUSE_MAX_MS], figures[FIGURE_STALL_MAX_MS]), 0);
	measures[MEASURE_HEAP_BYTES] = study->demand.heap;
	measures[MEASURE_JVM_MS] =
		or_else(1000 * figures[FIGURE_OBSERVED_S], measures[MEASURE_COMMAND_MS]);
	measures[MEASURE_LAST_RESORTS] = has_trait(&study->run, TRAIT_CONCURRENT_CYCLES)
						 ? or_else(figures[FIGURE_FULL_COUNT], 0)
						 : 0;
	measures[MEASURE_STALLS] = or_else(figures[FIGURE_STALL_COUNT], 0) +
				   or_else(figures[FIGURE_DEGENERATED_COUNT], 0);
}

void trial_take(struct trial *trial, struct execution *execution, const struct trial *reference)
{
	double strongest = -INFINITY;

	trial->status = execution->status;
	for (size_t i = 0; i < MEASURE_COUNT; i++)
		trial->measures[i] = i == MEASURE_COMMAND_MS ? execution->elapsed_ms : NAN;
	trial->reports_out_of_memory = execution->reports_out_of_memory;
	trial->jvm_count = execution->jvms.count;
	for (size_t i = 0; i < execution->jvms.count; i++) {
		double claim = claim_of(&execution->jvms.items[i], reference);

		if (claim > strongest) {
			strongest = claim;
			trial->jvm_number = i + 1;
		}
	}
	if (trial->jvm_number > 0) {
		trial->jvm = execution->jvms.items[trial->jvm_number - 1];
		execution->jvms.items[trial->jvm_number - 1] = (struct started_jvm){ 0 };
		measure_jvm(trial->measures, trial_study(trial));
	}
}

double trial_figure(const struct trial *trial, enum figure figure)
{
	return trial_study(trial) ? trial_study(trial)->diagnosis->figures[figure] : NAN;
}

/* The JVM rounds sizes to pages and regions. What is unknown differs from nothing. */
static bool sizes_differ(const struct run *run, int64_t seen, int64_t asked)
{
	return asked > 0 &&
	       !may_lie_within(seen, asked,
			       2 * MB + asked / 50 + known_or(run->facts[FACT_REGION_BYTES], 0));
}

static bool is_overruled(const struct run *run, const struct jvm_flags *flags)
{
	struct jvm_flags given = { 0 };
	bool overruled = false;

	jvm_flags_add(&given, run->given_flags ? run->given_flags : "");
	for (size_t i = 0; i < flags->count && given.count > 0; i++)
		overruled |= !flag_line_has(&given, &flags->items[i]);
	jvm_flags_release(&given);
	return overruled;
}

bool trial_shows(const struct trial *trial, const struct jvm_flags *flags)
{
	const struct study *study = trial_study(trial);
	const struct run *run = &study->run;
	enum collector collector = collector_of_flags(flags);
	double young = jvm_flag_real(flags, "MaxNewSize");
	/* That leaves out a survivor space, which may be a third. */
	double capacity = to_double(study->workload->most_young_capacity_bytes);

	return !is_overruled(run, flags) &&
	       (collector == COLLECTOR_UNKNOWN || collector == run->collector) &&
	       !sizes_differ(run, run->facts[FACT_HEAP_MAX_BYTES],
			     jvm_flag_number(flags, "MaxHeapSize")) &&
	       !sizes_differ(run, run->facts[FACT_HEAP_INITIAL_BYTES],
			     jvm_flag_number(flags, "InitialHeapSize")) &&
	       !(has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) &&
		 (capacity > 1.05 * young + MB || capacity < 0.6 * young)) &&
	       may_be_equal(study->workload->max_tenuring_threshold,
			    jvm_flag_number(flags, "MaxTenuringThreshold"));
}

bool trial_did_less(const struct trial *trial, const struct trial *reference)
{
	const struct study *study = trial_study(trial);
	/* After its last collection, it may have filled the heap unseen. */
	double unseen = known(study->workload->tail_bytes) ? 0 : study->demand.heap;

	return least_allocated(study) + unseen <
	       LEAST_SHARE_OF_WORK * least_allocated(trial_study(reference));
}

struct trial_stats trial_stats_of(const struct trial *trials, size_t count, size_t setting,
				  enum trial_quantity measure)
{
	struct trial_stats stats = { 0, NAN, NAN, NAN };

	for (const struct trial *trial = trials; trial < trials + count; trial++) {
		double value = trial->measures[measure], logarithm = log(max(LEAST_MEASURE, value));
		double mean = stats.count > 0 ? stats.mean_log : logarithm;

		if (trial->setting != setting || trial->fault)
			continue;
		stats.least = fmin(stats.least, value);
		stats.most = fmax(stats.most, value);
		stats.mean_log = mean + (logarithm - mean) / (double)++stats.count;
		stats.squares += (logarithm - mean) * (logarithm - stats.mean_log);
	}
	return stats;
}

/* The 97.5th percentile of Student's t, by the Cornish-Fisher series. */
static double student_t(double freedom)
{
	return 1.96 + (2.372 + (2.823 + (2.556 + 2.1 / freedom) / freedom) / freedom) / freedom;
}

struct difference difference_of(struct trial_stats before, struct trial_stats after)
{
	double change = after.mean_log - before.mean_log, squares = before.squares + after.squares;
	double n = (double)before.count, m = (double)after.count;
	double error = n < 2 || m < 2 ? NAN : sqrt(squares / (n + m - 2) * (1 / n + 1 / m));
	double margin = student_t(n + m - 2) * error;

	return (struct difference){
		exp(before.mean_log),	  exp(after.mean_log),
		1 - exp(change),	  1 - exp(change + margin),
		1 - exp(change - margin), 1 - exp(change - ONE_SIDED_SHARE * margin)
	};
}
