/* Findings about what the JVM chose by itself: its collector, and the size of its heap. */
#include "findings/rule.h"

#include "model/redact.h"

#define MANY_SHRINKS 5
/* With less memory, or one CPU, a machine is not "server class". */
#define SERVER_MEMORY_BYTES (1792 * MB)

bool judge_heap_resizing(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *fulls = &analysis->triggers.growing_fulls;
	const struct event_stats *shrinks = &analysis->triggers.shrinks;
	const int64_t *facts = analysis->run->facts;
	/* Periodic collections are there to shrink it. */
	bool shrinks_often = shrinks->count >= MANY_SHRINKS &&
			     analysis->triggers.pauses[CAUSE_PERIODIC].count == 0;

	if (fulls->count == 0 && !shrinks_often)
		return false;
	if (known(facts[FACT_HEAP_MAX_BYTES]) &&
	    facts[FACT_HEAP_MAX_BYTES] == facts[FACT_HEAP_INITIAL_BYTES])
		return false;
	strbuf_addf(&result->message, fulls->count > 0
					      ? "Full GCs ran while the heap could still grow."
					      : "The heap shrinks and grows again and again.");
	strbuf_addf(&result->evidence, "The committed heap varied from %s to %s.",
		    BYTES(analysis->sizes.least_heap_bytes),
		    BYTES(analysis->sizes.most_heap_bytes));
	if (fulls->count > 0)
		strbuf_addf(&result->evidence, " It grew at %s (%s in all).",
			    COUNTED(fulls->count, "Full GC"), TIME(fulls->total));
	if (shrinks->count > 0)
		strbuf_addf(&result->evidence, " It shrank %s.", COUNTED(shrinks->count, "time"));
	strbuf_addf(&result->remedy, "The JVM does not resize a heap whose -Xms equals its -Xmx.");
	return holds(result,
		     warning_if(fulls->count >= 2 &&
				2 * fulls->count >= analysis->pauses.of_kind[PAUSE_FULL].count),
		     fulls->count > 0 ? &fulls->worst : &shrinks->worst);
}

/* A listing of JDK 8 names no collector where the JVM fell back to Serial; later ones do. */
static bool serial_was_asked_for(const struct run *run)
{
	bool is_listing =
		run->given_flags ? is_flag_listing(run->given_flags) : run->logged_flags != 0;

	return (jvm_flag_number(&run->flags, "UseSerialGC") == 1 &&
		!(is_listing && has_trait(run, TRAIT_UNIFIED_LOGGING))) ||
	       jvm_flag_number(&run->flags, "UseParNewGC") == 1;
}

bool judge_serial_by_default(const struct analysis *analysis, struct rule_result *result)
{
	const struct run *run = analysis->run;
	const struct event_stats *pauses = &analysis->pauses.all;
	int64_t cpus = run->facts[FACT_CPUS], memory_bytes = run->facts[FACT_MEMORY_BYTES];
	double heap_bytes = analysis->heap_limit_bytes;

	if (!has_trait(run, TRAIT_SINGLE_THREADED) || serial_was_asked_for(run) ||
	    pauses->max < NOTABLE_PAUSE_NS)
		return false;
	if (cpus == 1)
		strbuf_addf(&result->message,
			    "The JVM sees only one CPU, so it uses the Serial collector.");
	else if (known(memory_bytes) && memory_bytes < SERVER_MEMORY_BYTES)
		strbuf_addf(&result->message,
			    "The JVM sees only %s of memory, so it uses the Serial collector.",
			    BYTES(memory_bytes));
	else if (!known(cpus) && heap_bytes >= SERVER_MEMORY_BYTES &&
		 (run->logged_flags || run->format == FORMAT_UNIFIED))
		strbuf_addf(
			&result->message,
			"A large heap runs on the Serial collector, which the JVM picks when it sees one CPU.");
	else
		return false;
	strbuf_addf(&result->evidence, "One thread collects a heap of %s, in pauses of up to %s.",
		    BYTES(heap_bytes), TIME(pauses->max));
	strbuf_addf(
		&result->remedy,
		"Give the container two CPUs and 2 GB or more, and the JVM picks a parallel collector. -XX:+UseG1GC chooses one regardless: on one CPU it splits the work into shorter pauses, but does it no faster.");
	return holds(result, warning_if(pauses->max >= NS_PER_S), &pauses->worst);
}
