#include "parse/continuity.h"

/* Cycles that a JVM cancels, or prints only at a finer level, take an id or two unseen. */
#define MAX_UNSEEN_IDS 3
#define MAX_BACKWARD_STEPS 3
#define ROUNDING_NS (2 * NS_PER_MS)
/* A thread takes its stamp and then waits its turn to write, at worst behind a blocked disk. */
#define USUAL_DISORDER_NS (NS_PER_S / 10)
#define WORST_DISORDER_NS (60 * NS_PER_S)

static bool is_restart(const struct jvm *jvm, int64_t reading_ns, int64_t setback_ns, int64_t gc_id,
		       bool exact)
{
	/* Id 0 comes again while the first cycle of a concurrent collector lasts. */
	if (gc_id == 0 && jvm->highest_gc_id > 1 && jvm->cycle.state == CYCLE_NONE &&
	    jvm_collector(jvm) != COLLECTOR_ZGC && jvm_collector(jvm) != COLLECTOR_SHENANDOAH)
		return true;
	if (setback_ns <= 0)
		return false;
	if (jvm->clock.kind == BY_WALL)
		return minus(jvm->highest_gc_id, gc_id) > MAX_UNSEEN_IDS && setback_ns > NS_PER_S;
	if (exact)
		return setback_ns > ROUNDING_NS;
	return setback_ns > WORST_DISORDER_NS ||
	       (setback_ns > USUAL_DISORDER_NS &&
		(setback_ns > reading_ns ||
		 (known(gc_id) && gc_id < jvm->highest_gc_id && setback_ns > NS_PER_S)));
}

void run_check(struct jvm *jvm, struct stamp stamp, int64_t gc_id, bool exact)
{
	int64_t reading_ns = clock_reading(&jvm->clock, stamp);
	int64_t setback_ns = minus(jvm->last_reading_ns, reading_ns);
	int backward_steps = jvm->backward_steps;

	if (known(setback_ns) && setback_ns < 0)
		backward_steps = 0;
	else if (setback_ns > USUAL_DISORDER_NS / 10 && ++backward_steps >= MAX_BACKWARD_STEPS)
		reading_fail(jvm->reading, "the lines are sorted newest first; export them oldest "
					   "first, or reverse them with tac");
	if ((setback_ns > 0 || gc_id == 0) &&
	    is_restart(jvm, reading_ns, setback_ns, gc_id, exact)) {
		run_end(jvm);
		reading_ns = clock_reading(&jvm->clock, stamp);
	}
	jvm->backward_steps = backward_steps;
	jvm->last_reading_ns = known_or(reading_ns, jvm->last_reading_ns);
	if (gc_id > jvm->highest_gc_id) {
		jvm->gap_due |= known(jvm->highest_gc_id) &&
				gc_id - jvm->highest_gc_id > MAX_UNSEEN_IDS + 1;
		jvm->highest_gc_id = gc_id;
	}
}
