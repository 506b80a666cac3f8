#include "study/tuning.h"

#include <stdlib.h>

#define FEWEST_COLLECTIONS 3
#define FEWEST_PAIRS 2
#define TIME_LIMIT_FACTOR 3
#define TIME_LIMIT_SLACK_MS 2000
/* Starting a JVM varies by this much. */
#define UNNOTICED_SLOWDOWN_MS 50
/* One run's time is too noisy to rule a candidate out, so it only weighs against it. */
#define MOST_TIME_PENALTY 1.25
/* Smaller savings are not worth a flag: of the JVM's time, and of the longest pause. */
#define LEAST_SHARE_SAVED 0.0025
#define LEAST_MS_SAVED 1
/* The share of the JVM's time that a smaller heap may add in pauses. */
#define MOST_SHARE_FOR_FOOTPRINT 0.05
/* Steps end near that limit, so they leave room for the noise. The model vouches for the advice. */
#define STEP_MARGIN 0.8
#define MOST_STOPPED_FOR_LATENCY 2

static const struct {
	enum trial_quantity measure;
	double least_gain, most_slowdown;
} goals[GOAL_COUNT] = {
	[GOAL_THROUGHPUT] = { MEASURE_STOPPED_MS, 0.05, 0.01 },
	[GOAL_LATENCY] = { MEASURE_LONGEST_MS, 0.1, 0.1 },
	[GOAL_FOOTPRINT] = { MEASURE_HEAP_BYTES, 0.05, 0.1 },
};

void tuning_init(struct tuning *tuning, const struct tuning_request *request)
{
	*tuning = (struct tuning){ *request, goals[request->advice.goal].measure };
	tuning->trials.items = xcalloc(request->runs, sizeof(struct trial));
	*APPEND(&tuning->settings) = (struct setting){ .changes = xstrdup("") };
}

void tuning_release(struct tuning *tuning)
{
	for (size_t i = 0; i < tuning->trials.count; i++)
		started_jvm_release(&tuning->trials.items[i].jvm);
	free(tuning->trials.items);
	settings_release(&tuning->settings);
}

const struct trial *tuning_reference(const struct tuning *tuning)
{
	const struct trial *trials = tuning->trials.items;

	return tuning->trials.count == 0
		       ? NULL
		       : &trials[tuning->trials.count > 1 && trials[1].role == ROLE_BASELINE];
}

static struct trial_stats stats_from(const struct tuning *tuning, size_t first, size_t setting,
				     enum trial_quantity measure)
{
	return trial_stats_of(tuning->trials.items + first, tuning->trials.count - first, setting,
			      measure);
}

struct trial_stats tuning_stats(const struct tuning *tuning, size_t setting,
				enum trial_quantity measure)
{
	struct trial_stats later = stats_from(tuning, tuning->trials.count > 0, setting, measure);

	return later.count > 0 ? later : stats_from(tuning, 0, setting, measure);
}

/* The index of the first run that confirms the setting, or else the count. */
static size_t confirmation_start(const struct tuning *tuning, size_t setting)
{
	size_t i = 0;

	while (i < tuning->trials.count && (tuning->trials.items[i].setting != setting ||
					    tuning->trials.items[i].role != ROLE_CONFIRMATION))
		i++;
	return i;
}

/* The run that got a setting chosen was partly lucky, so a confirmation leaves it out. */
static struct contest contest_of(const struct tuning *tuning, size_t setting)
{
	size_t start = confirmation_start(tuning, setting);
	bool has_pairs = start + 1 < tuning->trials.count;
	struct contest contest = { setting, has_pairs ? stats_from(tuning, start, 0, 0).count : 0 };

	for (enum trial_quantity i = 0; i < MEASURE_COUNT; i++)
		contest.by[i] = difference_of(
			has_pairs ? stats_from(tuning, start, 0, i) : tuning_stats(tuning, 0, i),
			stats_from(tuning, has_pairs ? start : 0, setting, i));
	contest.goal = contest.by[tuning->measure];
	return contest;
}

static bool pauses_too_much(const struct tuning *tuning, const struct contest *contest)
{
	const struct difference *stopped = &contest->by[MEASURE_STOPPED_MS];
	double jvm_ms = tuning_reference(tuning)->measures[MEASURE_JVM_MS];
	bool is_trusted = tuning->settings.items[contest->setting].origin == ORIGIN_ADVICE;

	if (tuning->request.advice.goal == GOAL_LATENCY)
		return stopped->after >
		       MOST_STOPPED_FOR_LATENCY * stopped->before + LEAST_SHARE_SAVED * jvm_ms;
	return tuning->request.advice.goal == GOAL_FOOTPRINT &&
	       stopped->after - stopped->before >
		       MOST_SHARE_FOR_FOOTPRINT * (is_trusted ? 1 : STEP_MARGIN) * jvm_ms;
}

static bool is_worth_a_change(const struct tuning *tuning, const struct difference *goal)
{
	double least =
		tuning->request.advice.goal == GOAL_THROUGHPUT
			? LEAST_SHARE_SAVED * tuning_reference(tuning)->measures[MEASURE_JVM_MS]
			: LEAST_MS_SAVED;

	return goal->gain >= goals[tuning->request.advice.goal].least_gain &&
	       goal->before - goal->after >= least;
}

/* By the given end of what the runs leave open. */
static double excess_slowdown(const struct tuning *tuning, const struct difference *command,
			      double gain)
{
	return -gain - max(goals[tuning->request.advice.goal].most_slowdown,
			   UNNOTICED_SLOWDOWN_MS / command->before);
}

/* The sound setting that looks best and is not yet refuted; 0 if none beats the present one. */
static size_t best_setting(const struct tuning *tuning, bool must_be_worth_it)
{
	double lowest = 1;
	size_t best = 0;

	for (size_t i = 1; i < tuning->settings.count; i++) {
		struct contest contest = contest_of(tuning, i);
		const struct difference *command = &contest.by[MEASURE_COMMAND_MS];
		double score = (1 - contest.goal.gain) *
			       clamp(1 + excess_slowdown(tuning, command, command->gain), 1,
				     MOST_TIME_PENALTY);

		if (!tuning->settings.items[i].is_out && score < lowest &&
		    !pauses_too_much(tuning, &contest) &&
		    (!must_be_worth_it || is_worth_a_change(tuning, &contest.goal))) {
			lowest = score;
			best = i;
		}
	}
	return best;
}

struct contest tuning_contest(const struct tuning *tuning)
{
	return contest_of(tuning, tuning->result == RESULT_UNCONFIRMED ? best_setting(tuning, true)
								       : tuning->finalist);
}

/* Before the last pair only a refusal is final: testing for a win again and again finds one. */
static enum tuning_result judge_finalist(const struct tuning *tuning)
{
	size_t runs = tuning->trials.count - confirmation_start(tuning, tuning->finalist);
	struct contest contest = contest_of(tuning, tuning->finalist);
	const struct difference *command = &contest.by[MEASURE_COMMAND_MS];
	bool is_last = runs == 2 * tuning->planned_pairs;

	if (tuning->settings.items[tuning->finalist].is_out)
		return RESULT_DROPPED;
	if (runs % 2 != 0 || runs / 2 < FEWEST_PAIRS)
		return RESULT_UNCONFIRMED;
	if (excess_slowdown(tuning, command, is_last ? command->likely_high : command->high) > 0)
		return RESULT_SLOWER;
	if (pauses_too_much(tuning, &contest))
		return RESULT_MORE_PAUSES;
	if (!is_last)
		return contest.goal.gain > 0 ? RESULT_UNCONFIRMED : RESULT_WITHIN_NOISE;
	if (!(contest.goal.low > 0))
		return RESULT_WITHIN_NOISE;
	return is_worth_a_change(tuning, &contest.goal) ? RESULT_CHANGE : RESULT_TOO_SMALL;
}

static size_t baseline_runs(const struct tuning *tuning)
{
	return tuning->request.runs >= 12 ? 2 : tuning->request.runs >= 8;
}

/* The pairs that the search leaves runs for: four of the default 17. */
static size_t reserved_pairs(const struct tuning *tuning)
{
	size_t runs = tuning->request.runs;

	if (runs < FEWEST_RUNS_TO_CONFIRM)
		return 0;
	/* A heap that fails now and then needs runs for the next larger one. */
	return (size_t)max(FEWEST_PAIRS,
			   (double)runs / (tuning->measure == MEASURE_HEAP_BYTES ? 3.4 : 4));
}

static const struct trial *latest_of(const struct tuning *tuning, size_t setting)
{
	size_t i = tuning->trials.count - 1;

	while (tuning->trials.items[i].setting != setting)
		i--;
	return &tuning->trials.items[i];
}

static bool propose_next(struct tuning *tuning)
{
	const struct trial *latest = &tuning->trials.items[tuning->trials.count - 1];

	return propose(&tuning->settings, &tuning->request, tuning_reference(tuning),
		       latest_of(tuning, best_setting(tuning, false)),
		       latest->fault ? NULL : latest);
}

/* Returns whether there is one, and runs enough for it. */
static bool choose_finalist(struct tuning *tuning, size_t left)
{
	size_t best = best_setting(tuning, true);
	double most = tuning->measure == MEASURE_HEAP_BYTES ? 0.6 : 1.5;

	if (best == 0 && tuning->finalist == 0)
		tuning->result =
			tuning->settings.count > 1 ? RESULT_NO_GAIN : RESULT_NOTHING_TO_TRY;
	if (best == 0 || left / 2 < FEWEST_PAIRS)
		return false;
	tuning->finalist = best;
	tuning->planned_pairs = (size_t)min(
		floor((double)left / 2), max(FEWEST_PAIRS, most * (double)reserved_pairs(tuning)));
	tuning->result = RESULT_UNCONFIRMED;
	return true;
}

bool tuning_next(struct tuning *tuning, struct trial *next)
{
	size_t done = tuning->trials.count, left = tuning->request.runs - done;

	*next = (struct trial){ done == 0 ? ROLE_WARM_UP : ROLE_BASELINE, .run_id = UNKNOWN };
	if (done <= baseline_runs(tuning))
		return true;
	tuning->search_is_over = tuning->search_is_over || left <= 2 * reserved_pairs(tuning) ||
				 !propose_next(tuning);
	if (!tuning->search_is_over) {
		next->role = ROLE_SEARCH;
		next->setting = tuning->settings.count - 1;
		return true;
	}
	if (tuning->result == RESULT_CHANGE ||
	    ((!tuning->finalist || tuning->result != RESULT_UNCONFIRMED) &&
	     !choose_finalist(tuning, left)))
		return false;
	next->role = ROLE_CONFIRMATION;
	if ((done - confirmation_start(tuning, tuning->finalist)) % 2 == 0)
		next->setting = tuning->finalist;
	return true;
}

double tuning_time_limit_ms(const struct tuning *tuning, const struct trial *next)
{
	if (next->setting == 0)
		return INFINITY;
	return TIME_LIMIT_FACTOR * tuning_stats(tuning, 0, MEASURE_COMMAND_MS).most +
	       TIME_LIMIT_SLACK_MS;
}

/* A program may speak of OutOfMemoryError in every run, so only a new mention counts. */
static enum trial_fault fault_of(const struct tuning *tuning, const struct trial *trial,
				 const struct trial *reference)
{
	if (trial->reports_out_of_memory &&
	    (reference ? !reference->reports_out_of_memory : trial->status != 0))
		return FAULT_OUT_OF_MEMORY;
	if (reference && trial->status != reference->status)
		return FAULT_STATUS;
	if (!trial_study(trial))
		return FAULT_NO_LOG;
	if (trial->role < ROLE_SEARCH &&
	    !(fmax(trial_figure(trial, FIGURE_PAUSE_COUNT), 0) >= FEWEST_COLLECTIONS))
		return FAULT_FEW_COLLECTIONS;
	if (trial->setting == 0 || !reference)
		return FAULT_NONE;
	if (!trial_shows(trial, &tuning->settings.items[trial->setting].flags))
		return FAULT_NOT_IN_EFFECT;
	if (trial_did_less(trial, reference))
		return FAULT_LESS_WORK;
	if (trial->measures[MEASURE_LAST_RESORTS] >
	    tuning_stats(tuning, 0, MEASURE_LAST_RESORTS).most)
		return FAULT_FULL_GC;
	return trial->measures[MEASURE_STALLS] > tuning_stats(tuning, 0, MEASURE_STALLS).most
		       ? FAULT_STALLS
		       : FAULT_NONE;
}

struct trial *tuning_record(struct tuning *tuning, const struct trial *next,
			    struct execution *execution)
{
	const struct trial *reference = tuning_reference(tuning);
	struct trial *trial = &tuning->trials.items[tuning->trials.count];

	*trial = *next;
	/* The first run may have built the program, in a JVM that does not come again. */
	trial_take(trial, execution,
		   trial->role == ROLE_BASELINE && tuning->trials.count == 1 ? NULL : reference);
	trial->fault = execution->timed_out ? FAULT_TIMED_OUT : fault_of(tuning, trial, reference);
	tuning->trials.count++;
	tuning->settings.items[trial->setting].is_out |= trial->fault != FAULT_NONE;
	/* Pauses say little of what these collectors cost. */
	if (trial->role < ROLE_SEARCH && !trial->fault &&
	    tuning->request.advice.goal == GOAL_THROUGHPUT)
		tuning->measure = has_trait(&trial_study(trial)->run, TRAIT_CONCURRENT_EVACUATION)
					  ? MEASURE_COMMAND_MS
					  : MEASURE_STOPPED_MS;
	if (trial->role == ROLE_CONFIRMATION) {
		tuning->result = judge_finalist(tuning);
		tuning->settings.items[tuning->finalist].is_out = tuning->result > RESULT_CHANGE;
	}
	return trial;
}
