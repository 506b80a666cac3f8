#include "render/tuning_output.h"

#include "base/short_text.h"
#include "base/stats.h"
#include "render/template.h"
#include "render/view/view.h"
#include "study/phrases.h"

#include <stdlib.h>

static const char *const role_names[ROLE_COUNT] = { "warm-up", "baseline", "search",
						    "confirmation" };
static const char *const origin_names[ORIGIN_COUNT] = { "present", "advice", "model", "step",
							"collector" };
static const char *const result_names[RESULT_COUNT] = {
	"unconfirmed", "change", "nothing-to-try", "no-gain", "within-noise",
	"too-small",   "slower", "more-pauses",	   "dropped",
};

static const struct {
	const char *name, *words;
} faults[FAULT_COUNT] = {
	[FAULT_TIMED_OUT] = { "timed-out", "it took far too long" },
	[FAULT_OUT_OF_MEMORY] = { "out-of-memory", "it ran out of memory" },
	[FAULT_STATUS] = { "exit-status", "the exit status changed" },
	[FAULT_NO_LOG] = { "no-log", "no JVM wrote a log" },
	[FAULT_FEW_COLLECTIONS] = { "few-collections", "it collected too little" },
	[FAULT_NOT_IN_EFFECT] = { "not-in-effect", "the flags did not take effect" },
	[FAULT_LESS_WORK] = { "less-work", "the JVM did far less work" },
	[FAULT_FULL_GC] = { "full-gc", "it brought a Full GC" },
	[FAULT_STALLS] = { "stalls", "it brought stalls" },
};

static const struct {
	const char *name, *title;
} measures[MEASURE_COUNT] = {
	[MEASURE_STOPPED_MS] = { "stopped_total_ms", "the time in pauses" },
	[MEASURE_LONGEST_MS] = { "stopped_max_ms", "the longest pause" },
	[MEASURE_HEAP_BYTES] = { "heap_max_bytes", "the maximum heap" },
	[MEASURE_COMMAND_MS] = { "command_ms", "the command's time" },
};

const char *tuning_changes(const struct tuning *tuning)
{
	return tuning->settings.items[tuning->result == RESULT_CHANGE ? tuning->finalist : 0]
		.changes;
}

struct short_text trial_title(const struct tuning *tuning, const struct trial *next)
{
	return short_text_of("run %zu of %zu, %s", tuning->trials.count + 1, tuning->request.runs,
			     next->role == ROLE_SEARCH
				     ? short_text_of("candidate %zu", next->setting).text
				     : role_names[next->role]);
}

char *trial_label(const char *prefix, const struct trial *trial)
{
	if (trial->setting > 0)
		return xasprintf("%s-%zu", prefix, trial->setting);
	return xasprintf("%s-%s", prefix, trial->role == ROLE_WARM_UP ? "warm-up" : "present");
}

char *tuning_refusal(const struct tuning *tuning, const struct trial *trial)
{
	double pauses = or_else(trial_figure(trial, FIGURE_PAUSE_COUNT), 0);

	if (trial->fault == FAULT_OUT_OF_MEMORY)
		return xstrdup(
			"it runs out of memory with the present flags; tune never raises the heap, so give it more first");
	if (trial->role != ROLE_WARM_UP)
		return xasprintf(
			"run %zu, with the present flags, was not like the first: %s; the command must do the same work each time",
			tuning->trials.count, faults[trial->fault].words);
	if (trial->status != 0)
		return xasprintf(
			"it failed with status %d after %s; make it run on its own first",
			trial->status,
			human_duration(trial->measures[MEASURE_COMMAND_MS] * NS_PER_MS).text);
	if (trial->jvm_count == 0)
		return xstrdup(
			"it started no JVM that took _JAVA_OPTIONS; that variable does not reach into a container, past sudo, or to a daemon that already runs");
	return xasprintf(
		"its busiest JVM had %.0f GC pause%s, too few to judge; give it more work, and have a build tool use no running daemon",
		pauses, plural(pauses));
}

static struct short_text words_of(enum trial_quantity measure, double value)
{
	return measure == MEASURE_HEAP_BYTES ? human_bytes(value)
					     : human_duration(value * NS_PER_MS);
}

static void put_change(json_t *view, const char *key, double gain)
{
	if (!isnan(gain))
		view_putf(view, key, "%+.0f%%", round(-100 * gain) + 0.0);
}

static enum trial_fault fault_of_setting(const struct tuning *tuning, size_t setting)
{
	for (size_t i = 0; i < tuning->trials.count; i++)
		if (tuning->trials.items[i].setting == setting && tuning->trials.items[i].fault)
			return tuning->trials.items[i].fault;
	return FAULT_NONE;
}

static void add_row(json_t *view, const struct tuning *tuning, size_t setting)
{
	size_t runs = tuning_stats(tuning, setting, tuning->measure).count;
	enum trial_fault fault = fault_of_setting(tuning, setting);
	json_t *row;

	if (runs == 0 && !fault)
		return;
	row = view_add(view, "rows");
	view_put(row, "name", setting ? short_text_of("%zu", setting).text : "present");
	view_put(row, "changes", tuning->settings.items[setting].changes);
	view_put(row, "fault", faults[fault].words);
	view_number(row, "runs", (int64_t)runs);
	for (enum trial_quantity measure = 0; measure < MEASURE_JVM_MS && !fault; measure++) {
		struct difference difference = difference_of(
			tuning_stats(tuning, 0, measure), tuning_stats(tuning, setting, measure));

		view_put(row, measures[measure].name, words_of(measure, difference.after).text);
		if (measure == tuning->measure && setting > 0)
			put_change(row, "change", difference.gain);
	}
}

static void put_contest(json_t *view, const struct tuning *tuning)
{
	struct contest contest = tuning_contest(tuning);
	json_t *best;

	if (contest.setting == 0)
		return;
	best = view_add(view, "best");
	view_number(best, "number", (int64_t)contest.setting);
	view_put(best, "changes", tuning->settings.items[contest.setting].changes);
	view_put(best, "fault", faults[fault_of_setting(tuning, contest.setting)].words);
	view_number(best, "pairs", contest.pairs > 1 ? (int64_t)contest.pairs : UNKNOWN);
	view_put(best, "before", words_of(tuning->measure, contest.goal.before).text);
	view_put(best, "after", words_of(tuning->measure, contest.goal.after).text);
	put_change(best, "goal_change", contest.goal.gain);
	if (tuning->measure != MEASURE_HEAP_BYTES) {
		put_change(best, "from", contest.goal.high);
		put_change(best, "to", contest.goal.low);
	}
	if (tuning->measure != MEASURE_COMMAND_MS) {
		put_change(best, "time_change", contest.by[MEASURE_COMMAND_MS].gain);
		put_change(best, "time_from", contest.by[MEASURE_COMMAND_MS].high);
		put_change(best, "time_to", contest.by[MEASURE_COMMAND_MS].low);
	}
}

void tuning_print(const struct tuning *tuning, bool interrupted, bool with_table,
		  struct terminal *terminal)
{
	const struct trial *reference = tuning_reference(tuning);
	struct trial_stats noise = tuning_stats(tuning, 0, tuning->measure);
	json_t *view = json_object();

	view_put(view, "goal", goal_names[tuning->request.advice.goal]);
	view_put(view, "figure", measures[tuning->measure].title);
	view_number(view, "run_count", (int64_t)tuning->trials.count);
	view_flag(view, result_names[tuning->result], true);
	view_flag(view, "keeps", tuning->result > RESULT_CHANGE);
	view_flag(view, "interrupted", interrupted);
	if (reference) {
		const struct run *run = &trial_study(reference)->run;

		view_put(view, "collector", collector_titles[run->collector]);
		view_number(view, "jdk", run->jdk);
		view_put(view, "program", reference->jvm.program);
		view_number(view, "jvm_number", (int64_t)reference->jvm_number);
		view_number(view, "jvm_count",
			    reference->jvm_count > 1 ? (int64_t)reference->jvm_count : UNKNOWN);
		for (size_t i = 0; i < tuning->settings.count; i++)
			add_row(view, tuning, i);
		put_contest(view, tuning);
	}
	if (noise.least < noise.most)
		view_putf(view, "noise", "%s to %s", words_of(tuning->measure, noise.least).text,
			  words_of(tuning->measure, noise.most).text);
	text_fill(with_table ? "{{>tune.txt}}" : "{{>tune_result.txt}}", view, terminal);
}

static json_t *measure_json(enum trial_quantity measure, double value)
{
	return measure == MEASURE_HEAP_BYTES ? json_of_integer(to_int(round(value)))
					     : json_of_real(value);
}

static void put_difference(json_t *parent, const char *key, enum trial_quantity measure,
			   const struct difference *difference)
{
	json_t *object = json_object();

	json_put(object, "before", measure_json(measure, difference->before));
	json_put(object, "after", measure_json(measure, difference->after));
	json_put(object, "gain_pct", json_of_real(100 * difference->gain));
	json_put(object, "gain_low_pct", json_of_real(100 * difference->low));
	json_put(object, "gain_high_pct", json_of_real(100 * difference->high));
	json_put(parent, key, object);
}

static json_t *best_json(const struct tuning *tuning)
{
	struct contest contest = tuning_contest(tuning);
	json_t *object;

	if (contest.setting == 0)
		return json_null();
	object = json_object();
	json_put(object, "candidate", json_integer((json_int_t)contest.setting));
	json_put(object, "changes", json_of_text(tuning->settings.items[contest.setting].changes));
	json_put(object, "confirmed", json_boolean(tuning->result == RESULT_CHANGE));
	json_put(object, "pairs", json_integer((json_int_t)contest.pairs));
	put_difference(object, "figure", tuning->measure, &contest.goal);
	put_difference(object, "command_ms", MEASURE_COMMAND_MS, &contest.by[MEASURE_COMMAND_MS]);
	return object;
}

static json_t *jvm_json(const struct trial *trial)
{
	const struct study *study = trial ? trial_study(trial) : NULL;
	json_t *object;

	if (!study)
		return json_null();
	object = json_object();
	json_put(object, "number", json_integer((json_int_t)trial->jvm_number));
	json_put(object, "count", json_integer((json_int_t)trial->jvm_count));
	json_put(object, "pid", json_of_integer(trial->jvm.pid));
	json_put(object, "jdk", json_of_integer(study->run.jdk));
	json_put(object, "collector", json_of_text(collector_names[study->run.collector]));
	json_put(object, "flags", json_of_text(trial->jvm.flags));
	return object;
}

static void add_trial(json_t *list, const struct tuning *tuning, const struct trial *trial)
{
	static const enum figure figures[] = { FIGURE_PAUSE_COUNT, FIGURE_YOUNG_COUNT,
					       FIGURE_FULL_COUNT, FIGURE_STALL_COUNT };
	const struct setting *setting = &tuning->settings.items[trial->setting];
	json_t *object = json_add_object(list);

	json_put(object, "role", json_string(role_names[trial->role]));
	json_put(object, "candidate", json_integer((json_int_t)trial->setting));
	json_put(object, "changes", json_of_text(setting->changes));
	json_put(object, "origin", json_string(origin_names[setting->origin]));
	json_put(object, "dropped", json_of_text(faults[trial->fault].name));
	json_put(object, "exit_status",
		 json_of_integer(trial->fault == FAULT_TIMED_OUT ? UNKNOWN : trial->status));
	for (enum trial_quantity measure = 0; measure < MEASURE_JVM_MS; measure++)
		json_put(object, measures[measure].name,
			 measure_json(measure, trial->measures[measure]));
	for (size_t i = 0; i < COUNT_OF(figures); i++)
		json_put(object, figure_table[figures[i]].name,
			 json_of_figure(figures[i], trial_figure(trial, figures[i])));
	json_put(object, "jvm", jvm_json(trial));
	json_put(object, "run_id", json_of_integer(trial->run_id));
}

json_t *tuning_json(const struct tuning *tuning, bool interrupted)
{
	json_t *document = json_object(), *runs = json_array();

	json_put(document, "schema", json_integer(1));
	json_put(document, "goal", json_string(goal_names[tuning->request.advice.goal]));
	json_put(document, "figure", json_string(measures[tuning->measure].name));
	json_put(document, "result", json_string(result_names[tuning->result]));
	json_put(document, "interrupted", json_boolean(interrupted));
	json_put(document, "advised_changes", json_string(tuning_changes(tuning)));
	json_put(document, "jvm", jvm_json(tuning_reference(tuning)));
	json_put(document, "best", best_json(tuning));
	for (size_t i = 0; i < tuning->trials.count; i++)
		add_trial(runs, tuning, &tuning->trials.items[i]);
	json_put(document, "runs", runs);
	return document;
}
