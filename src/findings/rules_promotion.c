/* Findings about the way from the young generation to the old one. */
#include "findings/rule.h"

#include <limits.h>

#define CROWDED_OLD_SHARE 0.75
#define SHRUNKEN_OLD_SHARE 0.7 /* of its maximum */
#define ENOUGH_COLLECTIONS 5
/* Shares of the allocation. More must die in the old generation where the log gives no reason. */
#define DIED_SHARE 0.02
#define DIED_UNEXPLAINED_SHARE 0.04
#define OVERFLOW_SHARE 0.01
#define EARLY_SHARE 0.4 /* of the promotion */
#define ENOUGH_AGE_TABLES 50
#define SETTLED_SURVIVAL 0.85
#define SETTLED_AGES 3
#define SETTLED_BYTES (2 * MB)
/* Shares of the collections that ended in a Full GC. */
#define ROUTINE_SHARE 0.01
#define CRITICAL_SHARE 0.25
#define MARGIN_COLLECTIONS 5 /* a margin that lasts for fewer is thin */

static void advise_on_survivors(const struct run *run, struct rule_result *result)
{
	strbuf_join(
		&result->remedy, " ",
		"Let short-lived objects die in the survivor spaces, which need room for them.");
	if (has_trait(run, TRAIT_YOUNG_REGIONS))
		name_flags(result, "-Xmx, -XX:MaxGCPauseMillis, -XX:SurvivorRatio");
	else if (has_trait(run, TRAIT_ADAPTIVE_SIZE_POLICY))
		name_flags(result, "-Xmn, -XX:SurvivorRatio, -XX:UseAdaptiveSizePolicy");
	else
		name_flags(result, "-Xmn, -XX:SurvivorRatio");
}

/* Parallel lowers its threshold for the sake of speed, so a low one can be healthy there. */
static struct event_stats promoted_early(const struct analysis *analysis)
{
	const struct event_stats *promoted = analysis->tenuring.promoted;

	if (has_trait(analysis->run, TRAIT_ADAPTIVE_SIZE_POLICY))
		return promoted[PROMOTION_BY_OVERFLOW];
	return joined(promoted[PROMOTION_BY_OVERFLOW], promoted[PROMOTION_BY_THRESHOLD]);
}

/* Then the old generation is the problem, and a larger young one would make it worse. */
static bool live_set_crowds_old(const struct analysis *analysis)
{
	return has_trait(analysis->run, TRAIT_CONTIGUOUS_GENERATIONS) &&
	       analysis->steady.history->turnover.is_of_old &&
	       analysis->figures[FIGURE_LIVE_SET_BYTES] > CROWDED_OLD_SHARE * analysis->room_bytes;
}

static bool dies_in_old(const struct analysis *analysis)
{
	const struct turnover *turnover = &analysis->steady.history->turnover;
	double died = fmin(turnover->taken_back_bytes, turnover->added_bytes);
	double share = ratio(died, analysis->figures[FIGURE_ALLOCATED_BYTES]);
	bool explained =
		analysis->tenuring.judged > 0 && analysis->tenuring.promoted[PROMOTION_NONE].total <
							 analysis->allocation.promoted.total / 2;

	if (analysis->pauses.of_kind[PAUSE_YOUNG].count < ENOUGH_COLLECTIONS ||
	    died < turnover->added_bytes / 2)
		return false;
	if (!explained)
		return share >= DIED_UNEXPLAINED_SHARE &&
		       analysis->triggers.pauses[CAUSE_HUMONGOUS].count * 10 <
			       collections_of(analysis);
	return share >= DIED_SHARE && promoted_early(analysis).count >= REPEATED &&
	       promoted_early(analysis).total >= EARLY_SHARE * analysis->allocation.promoted.total;
}

bool judge_premature_promotion(const struct analysis *analysis, struct rule_result *result)
{
	const struct turnover *turnover = &analysis->steady.history->turnover;
	const struct event_stats *promoted = analysis->tenuring.promoted;
	const struct event_stats *overflow = &promoted[PROMOTION_BY_OVERFLOW];
	struct event_stats early = promoted_early(analysis);

	if (!dies_in_old(analysis) || live_set_crowds_old(analysis))
		return false;
	strbuf_addf(&result->message,
		    "Short-lived objects reach the old generation, which is slow to clean.");
	strbuf_addf(
		&result->evidence,
		"Young collections added %s to the %s (%.0f%% of the allocation), and old collections took %s back.",
		BYTES(turnover->added_bytes), turnover->is_of_old ? "old generation" : "heap",
		100 * fmin(1, turnover->added_bytes / analysis->figures[FIGURE_ALLOCATED_BYTES]),
		BYTES(fmin(turnover->taken_back_bytes, turnover->added_bytes)));
	if (overflow->count > 0)
		strbuf_addf(&result->evidence, " The survivor space overflowed %s.",
			    COUNTED(overflow->count, "time"));
	if (early.count > overflow->count)
		strbuf_addf(&result->evidence, " A lowered tenuring threshold promoted %s.",
			    BYTES(promoted[PROMOTION_BY_THRESHOLD].total));
	advise_on_survivors(analysis->run, result);
	return holds(result, SEVERITY_WARNING,
		     early.count > 0 ? &early.worst : &analysis->steady.history->measured.citation);
}

bool judge_survivor_overflow(const struct analysis *analysis, struct rule_result *result)
{
	const struct tenuring *tenuring = &analysis->tenuring;
	const struct event_stats *overflow = &tenuring->promoted[PROMOTION_BY_OVERFLOW];
	int remembered = sizeof tenuring->overflow_bits * CHAR_BIT;
	int recent = __builtin_popcount(tenuring->overflow_bits);

	if (tenuring->judged < remembered || recent * 4 < remembered * 3 || dies_in_old(analysis) ||
	    !(overflow->total >= OVERFLOW_SHARE * analysis->figures[FIGURE_ALLOCATED_BYTES]))
		return false;
	strbuf_addf(
		&result->message,
		"Survivors do not fit in the survivor space, and go to the old generation whatever their age.");
	strbuf_addf(
		&result->evidence,
		"%d of the last %d young collections overflowed; %s was promoted this way in all.",
		recent, remembered, BYTES(overflow->total));
	strbuf_addf(&result->remedy, "It does no harm if these objects live long.");
	advise_on_survivors(analysis->run, result);
	return holds(result, SEVERITY_INFO, &overflow->worst);
}

bool judge_needless_copying(const struct analysis *analysis, struct rule_result *result)
{
	const struct diagnosis *diagnosis = analysis->diagnosis;
	const struct tenuring *tenuring = &analysis->tenuring;
	size_t age = diagnosis->age_count;
	double all = 0, settled = 0, reaching = 1;

	if (tenuring->tables < ENOUGH_AGE_TABLES || dies_in_old(analysis))
		return false;
	for (size_t i = 0; i < diagnosis->age_count; i++)
		all += diagnosis->mean_age_bytes[i];
	for (; age > 1 && reaching * diagnosis->survival[age - 2] >= SETTLED_SURVIVAL; age--) {
		reaching *= diagnosis->survival[age - 2];
		settled += diagnosis->mean_age_bytes[age - 1];
	}
	if (age + SETTLED_AGES > diagnosis->age_count || settled < all / 2 ||
	    settled < SETTLED_BYTES)
		return false;
	strbuf_addf(
		&result->message,
		"Objects that will be promoted anyway are copied between the survivor spaces many times.");
	strbuf_addf(
		&result->evidence,
		"%.0f%% of the bytes of age %zu reach age %zu. Older ages take %s of the %s copied in each young collection.",
		100 * reaching, age, diagnosis->age_count, BYTES(settled), BYTES(all));
	strbuf_addf(&result->remedy, "Copying objects beyond age %zu gains little.", age + 1);
	name_flags(result, "-XX:MaxTenuringThreshold");
	return holds(result, SEVERITY_INFO, &tenuring->latest_table);
}

static void describe_test(const struct incident *test, const char *which,
			  struct rule_result *result)
{
	if (!isnan(margin_of(test)))
		strbuf_addf(&result->evidence,
			    " %s, HotSpot expected to promote %s and had %s free.", which,
			    BYTES(test->expected_bytes), BYTES(test->old_free_bytes));
}

static void describe_count(const struct event_stats *seen, const char *what,
			   struct rule_result *result)
{
	if (seen->count > 0)
		strbuf_join(&result->evidence, " ", "%s %s.",
			    COUNTED(seen->count, "young collection"), what);
}

static void advise_on_old_space(const struct analysis *analysis, struct rule_result *result)
{
	const struct run *run = analysis->run;

	strbuf_addf(&result->remedy,
		    "Give the old generation room for the live set and what a young GC promotes.");
	if (counts_committed_only(run) && !analysis->guarantee.counts_uncommitted &&
	    analysis->figures[FIGURE_OLD_SIZE_BYTES] < SHRUNKEN_OLD_SHARE * analysis->room_bytes) {
		strbuf_addf(
			&result->remedy,
			" Parallel counts only committed space, which is far below the maximum here.");
		name_flags(result, "-Xms, -XX:UseAdaptiveSizePolicy");
	} else {
		name_flags(result, has_trait(run, TRAIT_CONCURRENT_SWEEP)
					   ? "-Xmx, -Xmn, -XX:CMSInitiatingOccupancyFraction"
					   : "-Xmx, -Xmn");
	}
}

bool judge_promotion_failure(const struct analysis *analysis, struct rule_result *result)
{
	const struct guarantee *guarantee = &analysis->guarantee;
	const struct event_stats *outcomes = guarantee->outcomes;
	struct event_stats failed =
		joined(outcomes[GUARANTEE_FAILED], outcomes[GUARANTEE_FRAGMENTED]);
	struct event_stats all = joined(
		failed, joined(outcomes[GUARANTEE_SKIPPED], outcomes[GUARANTEE_FULL_AFTER_YOUNG]));
	int64_t count = all.count + guarantee->unexplained.count;
	double share = ratio((double)count, (double)collections_of(analysis));
	/* For Serial and Parallel a rare skip is simply how the old generation gets collected. */
	bool routine = failed.count == 0 && share < ROUTINE_SHARE &&
		       !has_trait(analysis->run, TRAIT_FULL_GC_IS_LAST_RESORT);

	if (count == 0)
		return false;
	if (failed.count > 0)
		strbuf_addf(&result->message,
			    "The old generation fills up and forces Full GCs (promotion failure).");
	else if (all.count == 0)
		strbuf_addf(
			&result->message,
			"The JVM runs Full GCs in place of young GCs, as it does when the old generation is short of room.");
	else
		strbuf_addf(&result->message, "The old generation %s and forces Full GCs.",
			    routine ? "fills up now and then" : "is short of room");
	describe_count(&failed, "had a promotion failure", result);
	describe_count(&outcomes[GUARANTEE_SKIPPED], "did not run, and a Full GC ran instead",
		       result);
	describe_count(&outcomes[GUARANTEE_FULL_AFTER_YOUNG], "led straight to a Full GC", result);
	describe_count(
		&guarantee->unexplained,
		"ended in a Full GC; the log does not show whether by a skip or a promotion failure",
		result);
	if (all.count > 0)
		describe_test(&guarantee->incidents[0], "The first time", result);
	if (live_set_crowds_old(analysis))
		strbuf_addf(&result->evidence, " The live set is %s, in an old generation of %s.",
			    BYTES(analysis->figures[FIGURE_LIVE_SET_BYTES]),
			    BYTES(analysis->room_bytes));
	if (routine)
		strbuf_addf(
			&result->remedy,
			"This is how the old generation is normally collected. If these pauses are too long, use G1.");
	else
		advise_on_old_space(analysis, result);
	return holds(result,
		     routine ? SEVERITY_INFO
			     : critical_if(share >= CRITICAL_SHARE && count >= ENOUGH_COLLECTIONS),
		     all.count > 0 ? &guarantee->incidents[0].citation
				   : &guarantee->unexplained.worst);
}

bool judge_old_fragmentation(const struct analysis *analysis, struct rule_result *result)
{
	const struct guarantee *guarantee = &analysis->guarantee;
	const struct incident *test = &guarantee->fragmented;
	int64_t count = guarantee->outcomes[GUARANTEE_FRAGMENTED].count;

	if (count == 0)
		return false;
	strbuf_addf(&result->message,
		    "The old generation is fragmented, which forces Full GCs despite free space.");
	strbuf_addf(
		&result->evidence,
		"%s came with enough free space. At the first, %s was free and the young generation held %s.",
		COUNTED(count, "promotion failure"), BYTES(test->old_free_bytes),
		BYTES(test->young_bytes));
	strbuf_addf(&result->remedy,
		    "CMS compacts only in a Full GC. Allocate fewer large objects, or use G1.");
	name_flags(result, "-XX:CMSInitiatingOccupancyFraction");
	return holds(result, SEVERITY_WARNING, &test->citation);
}

bool judge_guarantee_margin(const struct analysis *analysis, struct rule_result *result)
{
	const struct guarantee *guarantee = &analysis->guarantee;
	bool cms = has_trait(analysis->run, TRAIT_CONCURRENT_SWEEP);
	/* CMS regains its margin at each sweep. The others lose it until a Full GC. */
	const struct incident *test = cms ? &guarantee->tightest : &guarantee->latest;
	double margin = margin_of(test);

	if (guarantee->incident_count > 0 || guarantee->understated ||
	    guarantee->tests < ENOUGH_COLLECTIONS || analysis->triggers.growing_fulls.count > 0)
		return false;
	if (!(margin < to_double(test->expected_bytes) / 2 ||
	      (!cms && margin < MARGIN_COLLECTIONS * to_double(test->expected_bytes) &&
	       margin < analysis->figures[FIGURE_OLD_SIZE_BYTES] / 10)))
		return false;
	strbuf_addf(&result->message,
		    "The old generation is close to the point where it forces Full GCs.");
	strbuf_addf(&result->evidence, "The margin of the allocation guarantee fell to %s.",
		    BYTES(fmax(0, margin)));
	describe_test(test, "There", result);
	advise_on_old_space(analysis, result);
	return holds(result, SEVERITY_WARNING, &test->citation);
}
