/* Findings about the way from the young generation to the old one. */
#include "analysis/rule.h"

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
static struct sightings promoted_early(const struct dossier *dossier)
{
	const struct sightings *promoted = dossier->evidence->tenuring.promoted;

	if (dossier->run->collector == COLLECTOR_PARALLEL)
		return promoted[PROMOTION_BY_OVERFLOW];
	return joined(promoted[PROMOTION_BY_OVERFLOW], promoted[PROMOTION_BY_THRESHOLD]);
}

/* Then the old generation is the problem, and a larger young one would make it worse. */
static bool live_set_crowds_old(const struct dossier *dossier)
{
	return has_guarantee(dossier->run) && dossier->evidence->live_set.level_is_old &&
	       dossier->figures[FIGURE_LIVE_SET_BYTES] > 0.75 * dossier->room_bytes;
}

static bool dies_in_old(const struct dossier *dossier)
{
	const struct evidence *evidence = dossier->evidence;
	const struct live_set *live = &evidence->live_set;
	double died = fmin(live->taken_back_bytes, live->climbed_bytes);
	double share = ratio(died, dossier->figures[FIGURE_ALLOCATED_BYTES]);
	bool explained =
		evidence->tenuring.judged > 0 && evidence->tenuring.promoted[PROMOTION_NONE].total <
							 evidence->flow.promoted.total / 2;

	if (evidence->pauses.of_kind[PAUSE_YOUNG].count < 5 || died < 0.5 * live->climbed_bytes)
		return false;
	if (!explained)
		return share >= 0.04 && evidence->triggers.pauses[CAUSE_HUMONGOUS].count * 10 <
						collections_of(dossier);
	return share >= 0.02 && promoted_early(dossier).count >= 3 &&
	       promoted_early(dossier).total >= 0.4 * evidence->flow.promoted.total;
}

bool judge_premature_promotion(const struct dossier *dossier, struct verdict *verdict)
{
	const struct live_set *live = &dossier->evidence->live_set;
	const struct sightings *promoted = dossier->evidence->tenuring.promoted;
	const struct sightings *overflow = &promoted[PROMOTION_BY_OVERFLOW];
	struct sightings early = promoted_early(dossier);

	if (!dies_in_old(dossier) || live_set_crowds_old(dossier))
		return false;
	say(&verdict->message, "Short-lived objects are promoted, and die in the old generation.");
	say(&verdict->evidence,
	    "Young collections added %s to the %s (%.0f%% of the allocation), and old collections took %s back.",
	    BYTES(live->climbed_bytes), live->level_is_old ? "old generation" : "heap",
	    100 * fmin(1, live->climbed_bytes / dossier->figures[FIGURE_ALLOCATED_BYTES]),
	    BYTES(fmin(live->taken_back_bytes, live->climbed_bytes)));
	if (overflow->count > 0)
		say(&verdict->evidence, " The survivor space overflowed %s.",
		    COUNTED(overflow->count, "time"));
	if (early.count > overflow->count)
		say(&verdict->evidence, " A lowered tenuring threshold promoted %s.",
		    BYTES(promoted[PROMOTION_BY_THRESHOLD].total));
	say(&verdict->remedy, "%s", larger_survivors(dossier->run));
	return holds(verdict, SEVERITY_WARNING, early.count > 0 ? &early.worst : &live->latest);
}

bool judge_survivor_overflow(const struct dossier *dossier, struct verdict *verdict)
{
	const struct tenuring *tenuring = &dossier->evidence->tenuring;
	const struct sightings *overflow = &tenuring->promoted[PROMOTION_BY_OVERFLOW];
	int remembered = sizeof tenuring->overflow_bits * CHAR_BIT;
	int recent = __builtin_popcount(tenuring->overflow_bits);

	if (tenuring->judged < remembered || recent * 4 < remembered * 3 || dies_in_old(dossier) ||
	    !(overflow->total >= 0.01 * dossier->figures[FIGURE_ALLOCATED_BYTES]))
		return false;
	say(&verdict->message,
	    "Survivors do not fit in the survivor space, and go to the old generation whatever their age.");
	say(&verdict->evidence,
	    "%d of the last %d young collections overflowed; %s was promoted this way in all.",
	    recent, remembered, BYTES(overflow->total));
	say(&verdict->remedy, "It does no harm if these objects live long. If they do not: %s",
	    larger_survivors(dossier->run));
	return holds(verdict, SEVERITY_INFO, &overflow->worst);
}

bool judge_needless_copying(const struct dossier *dossier, struct verdict *verdict)
{
	const struct diagnosis *diagnosis = dossier->diagnosis;
	const struct tenuring *tenuring = &dossier->evidence->tenuring;
	size_t age = diagnosis->age_count;
	double all = 0, settled = 0, reaching = 1;

	if (tenuring->tables < 50 || dies_in_old(dossier))
		return false;
	for (size_t i = 0; i < diagnosis->age_count; i++)
		all += diagnosis->mean_age_bytes[i];
	for (; age > 1 && reaching * diagnosis->survival[age - 2] >= 0.85; age--) {
		reaching *= diagnosis->survival[age - 2];
		settled += diagnosis->mean_age_bytes[age - 1];
	}
	if (age + 3 > diagnosis->age_count || settled < all / 2 || settled < 2 * MB)
		return false;
	say(&verdict->message,
	    "Objects that will be promoted anyway are copied between the survivor spaces many times.");
	say(&verdict->evidence,
	    "%.0f%% of the bytes of age %zu reach age %zu. Older ages take %s of the %s copied in each young collection.",
	    100 * reaching, age, diagnosis->age_count, BYTES(settled), BYTES(all));
	say(&verdict->remedy, "Set -XX:MaxTenuringThreshold=%zu.", age + 1);
	return holds(verdict, SEVERITY_INFO, &tenuring->latest_table);
}

static void describe_trial(const struct trial *trial, const char *which, struct verdict *verdict)
{
	if (!isnan(margin_of(trial)))
		say(&verdict->evidence, " %s, HotSpot expected to promote %s and had %s free.",
		    which, BYTES(trial->expected_bytes), BYTES(trial->free_bytes));
}

static void describe_count(const struct sightings *seen, const char *what, struct verdict *verdict)
{
	if (seen->count > 0)
		say(&verdict->evidence, "%s%s %s.", verdict->evidence ? " " : "",
		    COUNTED(seen->count, "young collection"), what);
}

static const char *more_old_space(const struct dossier *dossier)
{
	const struct run *run = dossier->run;

	if (run->collector == COLLECTOR_PARALLEL && run->jdk_at_least < 22 &&
	    dossier->figures[FIGURE_OLD_SIZE_BYTES] < 0.7 * dossier->room_bytes)
		return "Parallel counts only committed space, and keeps the old generation far below its maximum. Set -Xms to -Xmx, and add -XX:-UseAdaptiveSizePolicy if it still shrinks.";
	if (run->collector == COLLECTOR_CMS)
		return "Give the old generation more room (raise -Xmx), promote less, or start cycles earlier: -XX:CMSInitiatingOccupancyFraction with -XX:+UseCMSInitiatingOccupancyOnly.";
	return "Give the old generation more room (raise -Xmx, or lower -Xmn), or promote less. It needs the live set plus the expected promotion.";
}

bool judge_promotion_failure(const struct dossier *dossier, struct verdict *verdict)
{
	const struct guarantee *guarantee = &dossier->evidence->guarantee;
	const struct sightings *outcomes = guarantee->outcomes;
	struct sightings failed =
		joined(outcomes[GUARANTEE_FAILED], outcomes[GUARANTEE_FRAGMENTED]);
	struct sightings all = joined(
		failed, joined(outcomes[GUARANTEE_SKIPPED], outcomes[GUARANTEE_FULL_AFTER_YOUNG]));
	int64_t count = all.count + guarantee->unexplained.count;
	double share = ratio((double)count, (double)collections_of(dossier));
	/* For Serial and Parallel a rare skip is simply how the old generation gets collected. */
	bool routine =
		failed.count == 0 && share < 0.01 && dossier->run->collector != COLLECTOR_CMS;

	if (count == 0)
		return false;
	if (failed.count > 0)
		say(&verdict->message,
		    "Young collections ran out of old space, and full ones took over.");
	else if (all.count == 0)
		say(&verdict->message,
		    "Full collections replaced young ones, as they do when the old generation has too little room for the promotion.");
	else
		say(&verdict->message,
		    "The allocation guarantee %s full collections: the old generation had too little room for the expected promotion.",
		    routine ? "now and then forced" : "forced");
	describe_count(&failed, "ran out of old space", verdict);
	describe_count(&outcomes[GUARANTEE_SKIPPED], "gave way to a full one", verdict);
	describe_count(&outcomes[GUARANTEE_FULL_AFTER_YOUNG], "led straight to a full one",
		       verdict);
	describe_count(&guarantee->unexplained,
		       "ended in a full one; the log does not show whether by a skip or a failure",
		       verdict);
	if (all.count > 0)
		describe_trial(&guarantee->incidents[0], "The first time", verdict);
	if (live_set_crowds_old(dossier))
		say(&verdict->evidence, " The live set is %s, in an old generation of %s.",
		    BYTES(dossier->figures[FIGURE_LIVE_SET_BYTES]), BYTES(dossier->room_bytes));
	say(&verdict->remedy, "%s",
	    routine ? "This is how the old generation is normally collected. If these pauses are too long, use G1."
		    : more_old_space(dossier));
	return holds(verdict, routine ? SEVERITY_INFO : critical_if(share >= 0.25 && count >= 5),
		     all.count > 0 ? &guarantee->incidents[0].moment
				   : &guarantee->unexplained.worst);
}

bool judge_old_fragmentation(const struct dossier *dossier, struct verdict *verdict)
{
	const struct guarantee *guarantee = &dossier->evidence->guarantee;
	const struct trial *trial = &guarantee->fragmented;
	int64_t count = guarantee->outcomes[GUARANTEE_FRAGMENTED].count;

	if (count == 0)
		return false;
	say(&verdict->message,
	    "The old generation is fragmented: promotion failed although it had room in all.");
	say(&verdict->evidence,
	    "%s came with room to spare. At the first, %s was free and the young generation held %s.",
	    COUNTED(count, "promotion failure"), BYTES(trial->free_bytes),
	    BYTES(trial->young_bytes));
	say(&verdict->remedy,
	    "CMS compacts only in a full collection. Start cycles earlier (-XX:CMSInitiatingOccupancyFraction), allocate fewer large objects, or use G1.");
	return holds(verdict, SEVERITY_WARNING, &trial->moment);
}

bool judge_guarantee_margin(const struct dossier *dossier, struct verdict *verdict)
{
	const struct guarantee *guarantee = &dossier->evidence->guarantee;
	bool cms = dossier->run->collector == COLLECTOR_CMS;
	/* CMS regains its margin at each sweep. The others lose it until a full collection. */
	const struct trial *trial = cms ? &guarantee->tightest : &guarantee->latest;
	double margin = margin_of(trial);

	if (guarantee->incident_count > 0 || guarantee->understated || guarantee->trials < 5 ||
	    dossier->evidence->triggers.growing_fulls.count > 0)
		return false;
	if (!(margin < real(trial->expected_bytes) / 2 ||
	      (!cms && margin < 5 * real(trial->expected_bytes) &&
	       margin < dossier->figures[FIGURE_OLD_SIZE_BYTES] / 10)))
		return false;
	say(&verdict->message,
	    "The allocation guarantee has little margin left; when it is gone, a full collection replaces a young one.");
	say(&verdict->evidence, "The margin of the allocation guarantee fell to %s.",
	    BYTES(fmax(0, margin)));
	describe_trial(trial, "There", verdict);
	say(&verdict->remedy, "%s", more_old_space(dossier));
	return holds(verdict, SEVERITY_WARNING, &trial->moment);
}
