#include "parse/continuity.h"

#include "model/identity.h"

#define MAX_BACKWARD_STEPS 3
#define ROUNDING_NS (2 * NS_PER_MS)

/* While a concurrent cycle lasts, its id comes again after higher ones. */
static bool only_counts_up(const struct jvm *jvm)
{
	return jvm->cycle.state == CYCLE_NONE && jvm_collector(jvm) != COLLECTOR_ZGC &&
	       jvm_collector(jvm) != COLLECTOR_SHENANDOAH;
}

static bool is_restart(const struct jvm *jvm, int64_t reading_ns, int64_t setback_ns, int64_t gc_id,
		       bool exact)
{
	if (gc_id == 0 && jvm->highest_gc_id > 1 && only_counts_up(jvm))
		return true;
	if (setback_ns <= 0)
		return false;
	if (jvm->clock.kind == BY_WALL)
		return minus(jvm->highest_gc_id, gc_id) > MAX_UNSEEN_IDS && setback_ns > NS_PER_S;
	if (exact)
		return setback_ns > ROUNDING_NS;
	return setback_ns > WORST_DISORDER_NS ||
	       (setback_ns > SAME_MOMENT_NS &&
		(setback_ns > reading_ns ||
		 (known(gc_id) && gc_id < jvm->highest_gc_id && setback_ns > NS_PER_S)));
}

static bool skips_ids(const struct jvm *jvm, int64_t gc_id)
{
	const struct line *line = jvm->reading->line;
	enum log_format format = jvm->identity.format;
	struct gc_ids ids = jvm->pause_ids;

	if (jvm->builder.state != BUILDER_EMPTY)
		gc_ids_take(&ids, &jvm->builder.event);
	/* A choice of tags that leaves the pauses out may leave out whole cycles too. */
	if (!known(ids.highest) && known(jvm->highest_gc_id) && jvm_collector(jvm) != COLLECTOR_ZGC)
		format = FORMAT_UNKNOWN;
	gc_ids_see(&ids, known(jvm->facts[FACT_FROM_START]) ? max_known(jvm->highest_gc_id, -1)
							    : jvm->highest_gc_id);
	return gc_ids_skip(ids, format, jvm_collector(jvm), gc_id,
			   line && span_find(line->text, "Pause Full"));
}

/* Another start is a wall clock that was set, unless the log is broken there too. */
static bool has_other_start(const struct jvm *jvm, const struct stamp *stamp)
{
	return starts_differ(jvm->clock.started_at_ns, minus(stamp->wall_ns, stamp->uptime_ns),
			     minus(stamp->uptime_ns, jvm->clock.latest.uptime_ns));
}

void run_check(struct jvm *jvm, const struct stamp *stamp, int64_t gc_id, bool exact)
{
	int64_t reading_ns = clock_reading(&jvm->clock, *stamp);
	int64_t setback_ns = minus(jvm->last_reading_ns, reading_ns);
	int backward_steps = jvm->backward_steps;
	bool has_gap, goes_back = minus(jvm->highest_gc_id, gc_id) > 1 && only_counts_up(jvm);

	if (known(setback_ns) && setback_ns < 0)
		backward_steps = 0;
	else if (setback_ns > SAME_MOMENT_NS / 10 && ++backward_steps >= MAX_BACKWARD_STEPS)
		reading_fail(jvm->reading, "the lines are sorted newest first; export them oldest "
					   "first, or reverse them with tac");
	has_gap = gc_id > max_known(jvm->highest_gc_id, -1) + 1 && skips_ids(jvm, gc_id);
	if (((setback_ns > 0 || gc_id == 0) &&
	     is_restart(jvm, reading_ns, setback_ns, gc_id, exact)) ||
	    ((has_gap || goes_back || jvm->gap_due) && has_other_start(jvm, stamp))) {
		run_end(jvm);
		reading_ns = clock_reading(&jvm->clock, *stamp);
		has_gap = false;
	}
	jvm->gap_due |= has_gap;
	jvm->backward_steps = backward_steps;
	jvm->last_reading_ns = known_or(reading_ns, jvm->last_reading_ns);
	jvm->highest_gc_id = max_known(jvm->highest_gc_id, gc_id);
}
