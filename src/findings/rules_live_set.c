/* Findings about the course of the live set and of Metaspace. */
#include "findings/rule.h"
#include "hotspot/flags.h"

/* Shares of the heap: too much for any collector, and too much where it overflows the old part. */
#define CRAMPED_SHARE 0.8
#define OVERFLOWING_SHARE 0.6
#define MANY_OLD_COLLECTIONS 5
/* Start-up loads classes for minutes and passes the first few Metaspace thresholds. */
#define START_UP_THRESHOLDS 6
#define ASK_FOR_FULL_GCS "jcmd PID GC.class_histogram, which runs a Full GC and lists what is alive"
#define MEASURE_AGAIN                                 \
	"Read a longer log. Or run " ASK_FOR_FULL_GCS \
	", three times some hours apart: a leak raises the total each time."

/* Adds "from 40 MB to 90 MB in 2 d 4 h (23.1 MB/day)". */
static void describe_rise(const struct rise *rise, struct strbuf *text)
{
	double span_ns = to_double(minus(rise->to.time_ns, rise->from.time_ns));

	strbuf_addf(text, "from %s to %s", BYTES(rise->from.bytes), BYTES(rise->to.bytes));
	if (span_ns > 0)
		strbuf_addf(text, " in %s", TIME(span_ns));
	if (rise->line.bytes_per_s > 0)
		strbuf_addf(text, " (%s)", human_growth(rise->line.bytes_per_s).text);
}

/* Without its maximum, a heap is as large as it has been. */
static const char *heap_words(const struct analysis *analysis)
{
	return isnan(analysis->figures[FIGURE_HEAP_MAX_BYTES]) ? "committed heap" : "heap";
}

/* Under Serial, Parallel and CMS the trouble starts when the old generation is full. */
static void forecast(const struct analysis *analysis, struct strbuf *text)
{
	double rate = analysis->steady.live.line.bytes_per_s;
	double live = analysis->figures[FIGURE_LIVE_SET_BYTES];
	double heap_s = ratio(analysis->heap_limit_bytes - live, rate);
	double old_s = ratio(analysis->room_bytes - live, rate);

	if (!(heap_s > 0) || analysis->steady.fills_heap)
		return;
	strbuf_addf(text, " At that rate the %s is full about %s after the end of the log",
		    heap_words(analysis), TIME(heap_s * NS_PER_S));
	if (old_s > 0 && SAME_LEVEL * old_s < heap_s &&
	    !isnan(analysis->figures[FIGURE_HEAP_MAX_BYTES]))
		strbuf_addf(text, ", and the old generation after %s", TIME(old_s * NS_PER_S));
	strbuf_addf(text, ".");
}

bool judge_memory_leak(const struct analysis *analysis, struct rule_result *result)
{
	const struct steady_state *steady = &analysis->steady;
	bool is_brief = steady->live.to.run_s - steady->live.from.run_s < DAY_S / 2;

	if (!course_is_leak(steady->course))
		return false;
	if (steady->fills_heap && is_brief)
		strbuf_addf(
			&result->message,
			"The live set grew until it filled the heap: a memory leak, or work that needs more memory.");
	else
		strbuf_addf(&result->message,
			    "Memory in use after GC keeps growing: a memory leak, %s.",
			    steady->may_be_warming_up ? "unless the application is still warming up"
						      : "most likely");
	strbuf_addf(&result->evidence, "What survives collections rose steadily ");
	describe_rise(&steady->live, &result->evidence);
	if (!isnan(analysis->heap_limit_bytes))
		strbuf_addf(&result->evidence, ", in a %s of %s", heap_words(analysis),
			    BYTES(analysis->heap_limit_bytes));
	strbuf_addf(&result->evidence, ". Old collections gave %s.",
		    COUNTED(analysis->steady.history->measured.count, "measurement"));
	forecast(analysis, &result->evidence);
	if (is_brief && !steady->may_be_warming_up && !steady->fills_heap)
		strbuf_addf(&result->evidence, " So short a climb may also follow the day's load.");
	strbuf_addf(
		&result->remedy,
		"%s (jcmd PID GC.heap_dump FILE) and find what grows. If it is a leak or a cache without a bound, a larger heap only buys time.",
		steady->fills_heap ? "Take a heap dump" : "Take two heap dumps some time apart");
	return holds(result, critical_if(steady->fills_heap),
		     &analysis->steady.history->measured.citation);
}

static const char *why_undecided(const struct steady_state *steady)
{
	if (steady->follows_classes)
		return "Metaspace grows over twice as fast, and the loaders of those classes may be all that the heap gains.";
	if (steady->climbs)
		return "That is steady, but still too little to tell a slow leak from a cache that fills.";
	if (steady->may_be_warming_up)
		return "The run is too short to tell a leak from warm-up.";
	return "That is too brief, too uneven or too seldom measured to tell a leak from a cache that fills or a rise in load.";
}

bool judge_live_set_growth(const struct analysis *analysis, struct rule_result *result)
{
	const struct steady_state *steady = &analysis->steady;

	if (steady->course != COURSE_RISING)
		return false;
	strbuf_addf(&result->message,
		    "The live set has grown, and the log cannot tell whether it will level off.");
	strbuf_addf(&result->evidence, "What survives old collections rose ");
	describe_rise(&steady->live, &result->evidence);
	strbuf_addf(&result->evidence, ". %s", why_undecided(steady));
	if (steady->follows_classes)
		result->blame = FINDING_METASPACE_LEAK;
	if (steady->climbs)
		forecast(analysis, &result->evidence);
	strbuf_addf(&result->remedy, MEASURE_AGAIN);
	return holds(result, SEVERITY_INFO, &analysis->steady.history->measured.citation);
}

bool judge_old_growth(const struct analysis *analysis, struct rule_result *result)
{
	const struct rise *rise = &analysis->steady.untested;
	double left_s = ratio(analysis->room_bytes - rise->to.bytes, rise->line.bytes_per_s);

	if (!rise->found)
		return false;
	strbuf_addf(
		&result->message,
		"The old generation keeps growing, and no old collection has tested it: it may be garbage or a leak.");
	strbuf_addf(&result->evidence, "The heap in use after young collections rose ");
	describe_rise(rise, &result->evidence);
	strbuf_addf(&result->evidence, ", with no old collection in that time.");
	if (left_s > 0)
		strbuf_addf(&result->evidence, " At that rate it reaches %s in about %s.",
			    BYTES(analysis->room_bytes), TIME(left_s * NS_PER_S));
	strbuf_addf(
		&result->remedy,
		"Run " ASK_FOR_FULL_GCS
		". If the total is back near %s, it was garbage. If not, run it again some hours later, and see which classes grow.",
		BYTES(rise->from.bytes));
	return holds(result, SEVERITY_INFO, &analysis->steady.history->after_gc.citation);
}

bool judge_live_set_unknown(const struct analysis *analysis, struct rule_result *result)
{
	if (!analysis->steady.unjudged.found)
		return false;
	strbuf_addf(&result->message,
		    "Too few old collections measured the live set to rule out a leak.");
	strbuf_addf(&result->evidence,
		    "The heap in use after collections, garbage included, rose ");
	describe_rise(&analysis->steady.unjudged, &result->evidence);
	strbuf_addf(&result->evidence, ". Old collections gave %s after start-up.",
		    COUNTED((int64_t)analysis->steady.measured.count, "measurement"));
	strbuf_addf(&result->remedy, MEASURE_AGAIN);
	return holds(result, SEVERITY_INFO, &analysis->steady.history->after_gc.citation);
}

bool judge_heap_too_small(const struct analysis *analysis, struct rule_result *result)
{
	double live = analysis->figures[FIGURE_LIVE_SET_BYTES];
	double share = ratio(live, analysis->heap_limit_bytes);
	bool overflows_old = live >= analysis->room_bytes && share >= OVERFLOWING_SHARE;
	/* A level at the limit, or just below an earlier height, is no proof. */
	bool is_capped = analysis->steady.history->exhausted ||
			 analysis->figures[FIGURE_LIVE_SET_PEAK_BYTES] > SAME_LEVEL * live;

	/* A collector that is short of room collects the old generation again and again. */
	if (analysis->steady.course != COURSE_LEVEL || !analysis->steady.live.found ||
	    analysis->steady.history->measured.count < MANY_OLD_COLLECTIONS ||
	    !(share >= CRAMPED_SHARE || overflows_old))
		return false;
	strbuf_addf(&result->message,
		    "The heap is too small for the data that the application keeps.");
	strbuf_addf(&result->evidence,
		    "The live set stays level at %s %s, which is %.0f%% of the %s of %s%s. %s",
		    analysis->figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] == 1 ? "up to" : "about",
		    BYTES(live), 100 * share, heap_words(analysis),
		    BYTES(analysis->heap_limit_bytes),
		    share < CRAMPED_SHARE ? " and more than the old generation holds" : "",
		    is_capped ? "A heap this full can hide a leak."
			      : "It does not grow as a leak would.");
	strbuf_addf(
		&result->remedy,
		"The heap (-Xmx, or MaxRAMPercentage in a container) needs two to three times the live set, unless the application can keep less.");
	return holds(result, SEVERITY_WARNING, &analysis->steady.history->measured.citation);
}

static bool metaspace_keeps_growing(const struct analysis *analysis)
{
	const struct triggers *triggers = &analysis->triggers;
	const struct steady_state *steady = &analysis->steady;
	int64_t collections =
		triggers->fulls[CAUSE_METASPACE].count + triggers->cycles[CAUSE_METASPACE].count;

	if (has_trait(analysis->run, TRAIT_MARKING_STARTS_IN_YOUNG))
		collections = triggers->pauses[CAUSE_METASPACE].count;
	return steady->metaspace.found &&
	       (collections > START_UP_THRESHOLDS || !steady->may_be_warming_up);
}

bool judge_metaspace_leak(const struct analysis *analysis, struct rule_result *result)
{
	bool permgen = has_permgen(analysis->run);
	const char *space = permgen ? "PermGen" : "Metaspace";
	const char *limit = permgen ? "MaxPermSize" : "MaxMetaspaceSize";
	const struct rise *rise = &analysis->steady.metaspace;
	const struct size_series *used = &analysis->steady.history->metaspace;
	double limit_bytes = flag_in_effect(analysis->run, limit);
	double left_s = ratio(limit_bytes - used->latest.bytes, rise->line.bytes_per_s);
	bool grows = metaspace_keeps_growing(analysis);

	if (grows) {
		strbuf_addf(&result->evidence, "%s in use after collections rose steadily ", space);
		describe_rise(rise, &result->evidence);
		strbuf_addf(&result->evidence, ".");
	}
	if (judge_metaspace_ran_out(analysis, result))
		return true;
	if (!grows)
		return false;
	/* The limit counts what is committed, which is more than what is used. */
	if (isfinite(left_s) && left_s > 0)
		strbuf_addf(
			&result->evidence,
			" At that rate it reaches its limit of %s within %s, and far sooner if small class loaders waste space.",
			BYTES(limit_bytes), TIME(left_s * NS_PER_S));
	strbuf_addf(&result->message, "%s keeps growing, which points to a class-loader leak.",
		    space);
	strbuf_addf(
		&result->remedy,
		"Find the class loaders that accumulate (%s). If the classes are all needed, they must fit in -XX:%s.",
		permgen ? "jmap -permstat PID" : "jmap -clstats PID", limit);
	return holds(result, SEVERITY_WARNING, &used->citation);
}
