/* Findings about the way from the young generation to the old one. */
#include "findings/rule.h"

#include <limits.h>

static const char *larger_survivors(const struct run *run)
{
	if (run->collector == COLLECTOR_G1)
		return "Give the young generation more room: raise -Xmx or -XX:MaxGCPauseMillis, or lower -XX:SurvivorRatio.";
	if (run->collector == COLLECTOR_PARALLEL)
		return "Enlarge the survivor spaces: raise -Xmn, or lower -XX:SurvivorRatio with -XX:-UseAdaptiveSizePolicy. Keep the old generation near three times the live set.";
	return "Enlarge the survivor spaces: raise -Xmn or lower -XX:SurvivorRatio. Keep the old generation near three times the live set.";
}

/* Parallel lowers its threshold for the sake of speed, so a low one can be healthy there. */
static struct event_stats promoted_early(const struct rule_input *input)
{
	const struct event_stats *promoted = input->evidence->tenuring.promoted;

	if (input->run->collector == COLLECTOR_PARALLEL)
		return promoted[PROMOTION_BY_OVERFLOW];
	return joined(promoted[PROMOTION_BY_OVERFLOW], promoted[PROMOTION_BY_THRESHOLD]);
}

/* Then the old generation is the problem, and a larger young one would make it worse. */
static bool live_set_crowds_old(const struct rule_input *input)
{
	return has_guarantee(input->run) && input->evidence->live_set.level_is_old &&
	       input->figures[FIGURE_LIVE_SET_BYTES] > 0.75 * input->evidence->room_bytes;
}

static bool dies_in_old(const struct rule_input *input)
{
	const struct evidence *evidence = input->evidence;
	const struct live_set *live = &evidence->live_set;
	double died = fmin(live->taken_back_bytes, live->climbed_bytes);
	double share = ratio(died, input->figures[FIGURE_ALLOCATED_BYTES]);
	bool explained =
		evidence->tenuring.judged > 0 && evidence->tenuring.promoted[PROMOTION_NONE].total <
							 evidence->allocation.promoted.total / 2;

	if (evidence->pauses.of_kind[PAUSE_YOUNG].count < 5 || died < 0.5 * live->climbed_bytes)
		return false;
	if (!explained)
		return share >= 0.04 && evidence->triggers.pauses[CAUSE_HUMONGOUS].count * 10 <
						collections_of(input);
	return share >= 0.02 && promoted_early(input).count >= 3 &&
	       promoted_early(input).total >= 0.4 * evidence->allocation.promoted.total;
}

bool judge_premature_promotion(const struct rule_input *input, struct rule_result *result)
{
	const struct live_set *live = &input->evidence->live_set;
	const struct event_stats *promoted = input->evidence->tenuring.promoted;
	const struct event_stats *overflow = &promoted[PROMOTION_BY_OVERFLOW];
	struct event_stats early = promoted_early(input);

	if (!dies_in_old(input) || live_set_crowds_old(input))
		return false;
	strbuf_addf(&result->message,
		    "Short-lived objects are promoted, and die in the old generation.");
	strbuf_addf(
		&result->evidence,
		"Young collections added %s to the %s (%.0f%% of the allocation), and old collections took %s back.",
		BYTES(live->climbed_bytes), live->level_is_old ? "old generation" : "heap",
		100 * fmin(1, live->climbed_bytes / input->figures[FIGURE_ALLOCATED_BYTES]),
		BYTES(fmin(live->taken_back_bytes, live->climbed_bytes)));
	if (overflow->count > 0)
		strbuf_addf(&result->evidence, " The survivor space overflowed %s.",
			    COUNTED(overflow->count, "time"));
	if (early.count > overflow->count)
		strbuf_addf(&result->evidence, " A lowered tenuring threshold promoted %s.",
			    BYTES(promoted[PROMOTION_BY_THRESHOLD].total));
	strbuf_addf(&result->remedy, "%s", larger_survivors(input->run));
	return holds(result, SEVERITY_WARNING, early.count > 0 ? &early.worst : &live->latest);
}

bool judge_survivor_overflow(const struct rule_input *input, struct rule_result *result)
{
	const struct tenuring *tenuring = &input->evidence->tenuring;
	const struct event_stats *overflow = &tenuring->promoted[PROMOTION_BY_OVERFLOW];
	int remembered = sizeof tenuring->overflow_bits * CHAR_BIT;
	int recent = __builtin_popcount(tenuring->overflow_bits);

	if (tenuring->judged < remembered || recent * 4 < remembered * 3 || dies_in_old(input) ||
	    !(overflow->total >= 0.01 * input->figures[FIGURE_ALLOCATED_BYTES]))
		return false;
	strbuf_addf(
		&result->message,
		"Survivors do not fit in the survivor space, and go to the old generation whatever their age.");
	strbuf_addf(
		&result->evidence,
		"%d of the last %d young collections overflowed; %s was promoted this way in all.",
		recent, remembered, BYTES(overflow->total));
	strbuf_addf(&result->remedy,
		    "It does no harm if these objects live long. If they do not: %s",
		    larger_survivors(input->run));
	return holds(result, SEVERITY_INFO, &overflow->worst);
}

bool judge_needless_copying(const struct rule_input *input, struct rule_result *result)
{
	const struct diagnosis *diagnosis = input->diagnosis;
	const struct tenuring *tenuring = &input->evidence->tenuring;
	size_t age = diagnosis->age_count;
	double all = 0, settled = 0, reaching = 1;

	if (tenuring->tables < 50 || dies_in_old(input))
		return false;
	for (size_t i = 0; i < diagnosis->age_count; i++)
		all += diagnosis->mean_age_bytes[i];
	for (; age > 1 && reaching * diagnosis->survival[age - 2] >= 0.85; age--) {
		reaching *= diagnosis->survival[age - 2];
		settled += diagnosis->mean_age_bytes[age - 1];
	}
	if (age + 3 > diagnosis->age_count || settled < all / 2 || settled < 2 * MB)
		return false;
	strbuf_addf(
		&result->message,
		"Objects that will be promoted anyway are copied between the survivor spaces many times.");
	strbuf_addf(
		&result->evidence,
		"%.0f%% of the bytes of age %zu reach age %zu. Older ages take %s of the %s copied in each young collection.",
		100 * reaching, age, diagnosis->age_count, BYTES(settled), BYTES(all));
	strbuf_addf(&result->remedy, "Set -XX:MaxTenuringThreshold=%zu.", age + 1);
	return holds(result, SEVERITY_INFO, &tenuring->latest_table);
}

static void describe_trial(const struct guarantee_test *trial, const char *which,
			   struct rule_result *result)
{
	if (!isnan(margin_of(trial)))
		strbuf_addf(&result->evidence,
			    " %s, HotSpot expected to promote %s and had %s free.", which,
			    BYTES(trial->expected_bytes), BYTES(trial->free_bytes));
}

static void describe_count(const struct event_stats *seen, const char *what,
			   struct rule_result *result)
{
	if (seen->count > 0)
		strbuf_join(&result->evidence, " ", "%s %s.",
			    COUNTED(seen->count, "young collection"), what);
}

static const char *more_old_space(const struct rule_input *input)
{
	const struct run *run = input->run;

	if (run->collector == COLLECTOR_PARALLEL && run->jdk_at_least < 22 &&
	    input->figures[FIGURE_OLD_SIZE_BYTES] < 0.7 * input->evidence->room_bytes)
		return "Parallel counts only committed space, and keeps the old generation far below its maximum. Set -Xms to -Xmx, and add -XX:-UseAdaptiveSizePolicy if it still shrinks.";
	if (run->collector == COLLECTOR_CMS)
		return "Give the old generation more room (raise -Xmx), promote less, or start cycles earlier: -XX:CMSInitiatingOccupancyFraction with -XX:+UseCMSInitiatingOccupancyOnly.";
	return "Give the old generation more room (raise -Xmx, or lower -Xmn), or promote less. It needs the live set plus the expected promotion.";
}

bool judge_promotion_failure(const struct rule_input *input, struct rule_result *result)
{
	const struct guarantee *guarantee = &input->evidence->guarantee;
	const struct event_stats *outcomes = guarantee->outcomes;
	struct event_stats failed =
		joined(outcomes[GUARANTEE_FAILED], outcomes[GUARANTEE_FRAGMENTED]);
	struct event_stats all = joined(
		failed, joined(outcomes[GUARANTEE_SKIPPED], outcomes[GUARANTEE_FULL_AFTER_YOUNG]));
	int64_t count = all.count + guarantee->unexplained.count;
	double share = ratio((double)count, (double)collections_of(input));
	/* For Serial and Parallel a rare skip is simply how the old generation gets collected. */
	bool routine = failed.count == 0 && share < 0.01 && input->run->collector != COLLECTOR_CMS;

	if (count == 0)
		return false;
	if (failed.count > 0)
		strbuf_addf(&result->message,
			    "Young collections ran out of old space, and full ones took over.");
	else if (all.count == 0)
		strbuf_addf(
			&result->message,
			"Full collections replaced young ones, as they do when the old generation has too little room for the promotion.");
	else
		strbuf_addf(
			&result->message,
			"The allocation guarantee %s full collections: the old generation had too little room for the expected promotion.",
			routine ? "now and then forced" : "forced");
	describe_count(&failed, "ran out of old space", result);
	describe_count(&outcomes[GUARANTEE_SKIPPED], "gave way to a full one", result);
	describe_count(&outcomes[GUARANTEE_FULL_AFTER_YOUNG], "led straight to a full one", result);
	describe_count(&guarantee->unexplained,
		       "ended in a full one; the log does not show whether by a skip or a failure",
		       result);
	if (all.count > 0)
		describe_trial(&guarantee->incidents[0], "The first time", result);
	if (live_set_crowds_old(input))
		strbuf_addf(&result->evidence, " The live set is %s, in an old generation of %s.",
			    BYTES(input->figures[FIGURE_LIVE_SET_BYTES]),
			    BYTES(input->evidence->room_bytes));
	strbuf_addf(
		&result->remedy, "%s",
		routine ? "This is how the old generation is normally collected. If these pauses are too long, use G1."
			: more_old_space(input));
	return holds(result, routine ? SEVERITY_INFO : critical_if(share >= 0.25 && count >= 5),
		     all.count > 0 ? &guarantee->incidents[0].moment
				   : &guarantee->unexplained.worst);
}

bool judge_old_fragmentation(const struct rule_input *input, struct rule_result *result)
{
	const struct guarantee *guarantee = &input->evidence->guarantee;
	const struct guarantee_test *trial = &guarantee->fragmented;
	int64_t count = guarantee->outcomes[GUARANTEE_FRAGMENTED].count;

	if (count == 0)
		return false;
	strbuf_addf(
		&result->message,
		"The old generation is fragmented: promotion failed although it had room in all.");
	strbuf_addf(
		&result->evidence,
		"%s came with room to spare. At the first, %s was free and the young generation held %s.",
		COUNTED(count, "promotion failure"), BYTES(trial->free_bytes),
		BYTES(trial->young_bytes));
	strbuf_addf(
		&result->remedy,
		"CMS compacts only in a full collection. Start cycles earlier (-XX:CMSInitiatingOccupancyFraction), allocate fewer large objects, or use G1.");
	return holds(result, SEVERITY_WARNING, &trial->moment);
}

bool judge_guarantee_margin(const struct rule_input *input, struct rule_result *result)
{
	const struct guarantee *guarantee = &input->evidence->guarantee;
	bool cms = input->run->collector == COLLECTOR_CMS;
	/* CMS regains its margin at each sweep. The others lose it until a full collection. */
	const struct guarantee_test *trial = cms ? &guarantee->tightest : &guarantee->latest;
	double margin = margin_of(trial);

	if (guarantee->incident_count > 0 || guarantee->understated || guarantee->trials < 5 ||
	    input->evidence->triggers.growing_fulls.count > 0)
		return false;
	if (!(margin < to_double(trial->expected_bytes) / 2 ||
	      (!cms && margin < 5 * to_double(trial->expected_bytes) &&
	       margin < input->figures[FIGURE_OLD_SIZE_BYTES] / 10)))
		return false;
	strbuf_addf(
		&result->message,
		"The allocation guarantee has little margin left; when it is gone, a full collection replaces a young one.");
	strbuf_addf(&result->evidence, "The margin of the allocation guarantee fell to %s.",
		    BYTES(fmax(0, margin)));
	describe_trial(trial, "There", result);
	strbuf_addf(&result->remedy, "%s", more_old_space(input));
	return holds(result, SEVERITY_WARNING, &trial->moment);
}
