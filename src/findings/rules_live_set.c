/* Findings about the course of the live set: leaks, growth that may be one, and a heap too small.
 */
#include "findings/rule.h"

/* Shares of the heap: too much for any collector, and too much where it overflows the old part. */
#define CRAMPED_SHARE 0.8
#define OVERFLOWING_SHARE 0.6
#define MANY_OLD_COLLECTIONS 5
#define ASK_FOR_FULL_GCS "jcmd PID GC.class_histogram, which runs a Full GC and lists what is alive"

void describe_rise(const struct rise *rise, struct strbuf *text)
{
	double span_ns = to_double(minus(rise->to.time_ns, rise->from.time_ns));

	strbuf_addf(text, "from %s to %s", BYTES(rise->from.bytes), BYTES(rise->to.bytes));
	if (span_ns > 0)
		strbuf_addf(text, " in %s", TIME(span_ns));
	if (rise->line.bytes_per_s > 0)
		strbuf_addf(text, " (%s)", human_growth(rise->line.bytes_per_s).text);
}

/* Without its maximum, a heap is as large as it has been. */
static const char *heap_words(const struct rule_input *input)
{
	return isnan(input->figures[FIGURE_HEAP_MAX_BYTES]) ? "committed heap" : "heap";
}

bool judge_memory_leak(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const struct steady_state *steady = &evidence->steady;
	double left_s = input->figures[FIGURE_HEAP_FULL_IN_S];

	if (!course_is_leak(steady->course))
		return false;
	strbuf_addf(&result->message, "The live set keeps growing: a memory leak, %s.",
		    steady->may_be_warming_up ? "unless the application is still warming up"
					      : "most likely");
	strbuf_addf(&result->evidence, "What survives collections rose steadily ");
	describe_rise(&steady->live, &result->evidence);
	strbuf_addf(&result->evidence, ", in a %s of %s. Old collections gave %s.",
		    heap_words(input), BYTES(evidence->heap_limit_bytes),
		    COUNTED(evidence->occupancy.measured.count, "measurement"));
	if (left_s > 0 && !steady->fills_heap)
		strbuf_addf(&result->evidence,
			    " At that rate the %s is full about %s after the end of the log.",
			    heap_words(input), TIME(left_s * NS_PER_S));
	if (!steady->may_be_warming_up && !steady->fills_heap &&
	    steady->live.to.run_s - steady->live.from.run_s < DAY_S / 2)
		strbuf_addf(&result->evidence, " So short a climb may also follow the day's load.");
	strbuf_addf(
		&result->remedy,
		"Take two heap dumps some time apart (jcmd PID GC.heap_dump FILE) and find what grows: a leak, or a cache without a bound. No flag fixes it; a larger heap only buys time.");
	return holds(result, critical_if(steady->fills_heap), &evidence->occupancy.measured.moment);
}

bool judge_live_set_growth(const struct rule_input *input, struct rule_result *result)
{
	const struct steady_state *steady = &input->evidence->steady;

	if (steady->course != COURSE_RISING)
		return false;
	strbuf_addf(&result->message,
		    "The live set has grown, and the log cannot tell whether it will level off.");
	strbuf_addf(&result->evidence, "What survives old collections rose ");
	describe_rise(&steady->live, &result->evidence);
	strbuf_addf(
		&result->evidence, ". %s",
		steady->may_be_warming_up
			? "The run is too short to tell a leak from warm-up."
			: "That is too brief, too uneven or too seldom measured to tell a leak from a cache that fills or a rise in load.");
	strbuf_addf(&result->remedy,
		    "Read a longer log. Or run " ASK_FOR_FULL_GCS
		    ", three times some hours apart: a leak raises the total each time.");
	return holds(result, SEVERITY_INFO, &input->evidence->occupancy.measured.moment);
}

bool judge_old_growth(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const struct rise *rise = &evidence->steady.untested;
	double left_s = ratio(evidence->room_bytes - rise->to.bytes, rise->line.bytes_per_s);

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
			    BYTES(evidence->room_bytes), TIME(left_s * NS_PER_S));
	strbuf_addf(
		&result->remedy,
		"Run " ASK_FOR_FULL_GCS
		". If the total is back near %s, it was garbage. If not, run it again some hours later, and see which classes grow.",
		BYTES(rise->from.bytes));
	return holds(result, SEVERITY_INFO, &evidence->occupancy.after_gc.moment);
}

bool judge_heap_too_small(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	double live = input->figures[FIGURE_LIVE_SET_BYTES];
	double share = ratio(live, evidence->heap_limit_bytes);
	bool overflows_old = live >= evidence->room_bytes && share >= OVERFLOWING_SHARE;

	/* A collector that is short of room collects the old generation again and again. */
	if (evidence->steady.course != COURSE_LEVEL || !evidence->steady.live.found ||
	    evidence->occupancy.measured.count < MANY_OLD_COLLECTIONS ||
	    !(share >= CRAMPED_SHARE || overflows_old))
		return false;
	strbuf_addf(&result->message,
		    "The heap is too small for the data that the application keeps.");
	strbuf_addf(
		&result->evidence,
		"The live set stays level at %s %s, which is %.0f%% of the %s of %s%s. It does not grow as a leak would.",
		input->figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] == 1 ? "up to" : "about",
		BYTES(live), 100 * share, heap_words(input), BYTES(evidence->heap_limit_bytes),
		share < CRAMPED_SHARE ? " and more than the old generation holds" : "");
	strbuf_addf(
		&result->remedy,
		"The heap (-Xmx, or MaxRAMPercentage in a container) needs two to three times the live set, unless the application can keep less.");
	return holds(result, SEVERITY_WARNING, &evidence->occupancy.measured.moment);
}
