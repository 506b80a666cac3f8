/* Findings about concurrent cycles that run back to back, and about what starts them. */
#include "findings/rule.h"

#include "base/short_text.h"
#include "hotspot/flags.h"

#define MANY_RESTARTS 10
#define SMALL_COMMITTED_SHARE 0.5 /* of the maximum */
/* A higher trigger needs room above the live set: these shares of the old generation or heap. */
#define CMS_ROOMY_SHARE 0.75
#define G1_ROOMY_SHARE 0.6
/* Of the occupancy at which cycles start. Below it, it is garbage that starts them. */
#define MOSTLY_LIVE 0.8
#define TRIGGER_SLACK_PCT 5

static bool is_cms(const struct analysis *analysis)
{
	return has_trait(analysis->run, TRAIT_CONCURRENT_SWEEP);
}

static bool runs_back_to_back(const struct analysis *analysis)
{
	const struct cycles *cycles = &analysis->cycles;

	return !has_trait(analysis->run, TRAIT_CONCURRENT_EVACUATION) &&
	       cycles->restarts.count >= MANY_RESTARTS &&
	       cycles->restarts.count * 4 >= cycles->starts;
}

static bool classes_start_them(const struct analysis *analysis)
{
	const struct cycles *cycles = &analysis->cycles;

	return cycles->class_starts.count * 2 > cycles->restarts.count;
}

/* Whether the occupancy starts most of them at once, and not classes or humongous objects. */
static bool occupancy_starts_them(const struct analysis *analysis)
{
	const struct cycles *cycles = &analysis->cycles;

	return runs_back_to_back(analysis) && !classes_start_them(analysis) &&
	       cycles->restart_used_bytes.count * 2 >= cycles->starts;
}

static bool commits_little(const struct analysis *analysis)
{
	return sum_mean(&analysis->cycles.restart_committed_bytes) <
	       SMALL_COMMITTED_SHARE * analysis->room_bytes;
}

static void describe_starts(const struct analysis *analysis, struct rule_result *result)
{
	const struct cycles *cycles = &analysis->cycles;
	double used = sum_mean(&cycles->restart_used_bytes);
	double committed = sum_mean(&cycles->restart_committed_bytes);

	strbuf_addf(&result->evidence,
		    "Cycles start with about %s in use, %.0f%% of the %s committed for the %s.",
		    BYTES(used), 100 * used / committed, BYTES(committed),
		    is_cms(analysis) ? "old generation" : "heap");
}

bool judge_small_initial_heap(const struct analysis *analysis, struct rule_result *result)
{
	if (!occupancy_starts_them(analysis) || !commits_little(analysis))
		return false;
	strbuf_addf(&result->message,
		    "The heap stays far below its maximum, so the collector never rests.");
	describe_starts(analysis, result);
	strbuf_addf(&result->evidence, " It may grow to %s.", BYTES(analysis->room_bytes));
	strbuf_addf(
		&result->remedy,
		"Start with a larger heap. A cycle begins at a share of the committed size, so the maximum makes no difference.");
	name_flags(result, "-Xms");
	return holds(result, SEVERITY_WARNING, &analysis->cycles.restarts.worst);
}

/* G1 adapts its threshold only from cycles that lead to mixed collections. */
static bool trigger_is_fixed(const struct analysis *analysis)
{
	return !may_have_trait(analysis->run, TRAIT_ADAPTIVE_IHOP) ||
	       flag_in_effect(analysis->run, "G1UseAdaptiveIHOP") == 0 ||
	       analysis->pauses.of_kind[PAUSE_MIXED].count * 4 < analysis->cycles.restarts.count;
}

bool judge_low_cycle_trigger(const struct analysis *analysis, struct rule_result *result)
{
	const struct cycles *cycles = &analysis->cycles;
	double used = sum_mean(&cycles->restart_used_bytes);
	double share = ratio(used, sum_mean(&cycles->restart_committed_bytes));
	double trigger_pct = cycle_trigger_pct(analysis->run);
	/* A later start would make these worse. */
	int64_t failures = cycles->evacuation_failures.count + cycles->during_marking.count +
			   analysis->guarantee.concurrent_mode_failures.count;

	if (!occupancy_starts_them(analysis) || commits_little(analysis) ||
	    !trigger_is_fixed(analysis) || failures > 0 ||
	    !(share <= (is_cms(analysis) ? CMS_ROOMY_SHARE : G1_ROOMY_SHARE)) ||
	    trigger_pct > 100 * share + TRIGGER_SLACK_PCT ||
	    analysis->figures[FIGURE_LIVE_SET_BYTES] < MOSTLY_LIVE * used)
		return false;
	strbuf_addf(&result->message,
		    "The collector is set to start too early, so it never rests.");
	describe_starts(analysis, result);
	if (!isnan(trigger_pct))
		strbuf_addf(&result->evidence, " -XX:%s is %.0f.",
			    cycle_trigger_flag(analysis->run), trigger_pct);
	strbuf_addf(&result->remedy,
		    "Have cycles start well above the live set: the heap has room for that.");
	if (isnan(trigger_pct) && is_cms(analysis))
		strbuf_addf(&result->remedy,
			    " If it already does, a full Metaspace or PermGen starts the cycles.");
	if (isnan(analysis->figures[FIGURE_HEAP_MAX_BYTES]))
		strbuf_addf(
			&result->remedy,
			" The log does not show -Xmx; if that is far larger, raise -Xms instead.");
	name_flags(result, short_text_of("-XX:%.30s", cycle_trigger_flag(analysis->run)).text);
	return holds(result, SEVERITY_WARNING, &cycles->restarts.worst);
}

bool judge_frequent_cycles(const struct analysis *analysis, struct rule_result *result)
{
	const struct cycles *cycles = &analysis->cycles;

	if (!runs_back_to_back(analysis))
		return false;
	strbuf_addf(&result->message, "Background collections run back to back%s.",
		    classes_start_them(analysis) ? ", although the old generation has room"
						 : ", and free too little");
	strbuf_addf(&result->evidence, "%s of %s began as soon as the one before had ended.",
		    COUNT(cycles->restarts.count), COUNTED(cycles->starts, "cycle"));
	if (!isnan(analysis->figures[FIGURE_LIVE_SET_BYTES]))
		strbuf_addf(&result->evidence, " They leave about %s of %s in use.",
			    BYTES(analysis->figures[FIGURE_LIVE_SET_BYTES]),
			    BYTES(analysis->room_bytes));
	if (classes_start_them(analysis)) {
		strbuf_addf(&result->remedy, "They end once the classes have room.");
		result->blame = FINDING_METASPACE_THRESHOLD;
		return holds(result, SEVERITY_WARNING, &cycles->restarts.worst);
	}
	strbuf_addf(
		&result->remedy,
		"Have cycles start well above the live set. They begin at a share of the committed size.");
	if (commits_little(analysis))
		name_flags(result, "-Xms");
	else
		name_flags(result, is_cms(analysis) ? "-Xmx, -XX:CMSInitiatingOccupancyFraction"
						    : "-Xmx, -XX:InitiatingHeapOccupancyPercent");
	if (isnan(analysis->figures[FIGURE_HEAP_MAX_BYTES]))
		strbuf_addf(&result->remedy,
			    " If the heap is far below its maximum, -Xms decides it.");
	return holds(result, SEVERITY_WARNING, &cycles->restarts.worst);
}
