/* Findings about what fills the heap and Metaspace. */
#include "analysis/rule.h"

#define WARM_UP_S 600

bool judge_memory_leak(const struct dossier *dossier, struct verdict *verdict)
{
	const struct growth *growth = &dossier->growth;
	const struct live_set *live = &dossier->evidence->live_set;
	double left_s = dossier->figures[FIGURE_HEAP_FULL_IN_S];
	bool nearly_full = real(live->latest_bytes) >= 0.9 * dossier->room_bytes;
	bool early = is_from_start(dossier->run) && dossier->figures[FIGURE_OBSERVED_S] < WARM_UP_S;

	if (!growth->is_leak)
		return false;
	say(&verdict->message, "The live set keeps growing: a memory leak%s.",
	    early && !nearly_full ? ", unless the application is still warming up"
				  : ", most likely");
	say(&verdict->evidence,
	    "What survives old collections rose from %s to %s over %s, in a heap of %s.",
	    BYTES(growth->first_bytes), BYTES(live->latest_bytes),
	    COUNTED(live->samples, "measurement"), BYTES(dossier->heap_bytes));
	if (real(live->peak_bytes) > 1.5 * real(live->latest_bytes))
		say(&verdict->evidence, " It reached %s on the way.", BYTES(live->peak_bytes));
	else if (left_s > 0 && !nearly_full)
		say(&verdict->evidence, " At %s the heap is full in %s.",
		    figure_words(FIGURE_LEAK_BYTES_PER_S, growth->trend.bytes_per_s).text,
		    TIME(left_s * NS_PER_S));
	say(&verdict->remedy,
	    "Take two heap dumps some time apart (jcmd PID GC.heap_dump FILE) and find what grows: a leak, or a cache without a bound. No flag mends it; a larger heap only buys time.");
	return holds(verdict, critical_if(nearly_full), &live->latest);
}

static void describe_streak(const struct streak *streak, const char *what, struct verdict *verdict)
{
	say(&verdict->evidence, "%s in a row %s; the last left %s of %s in use.",
	    COUNTED(streak->longest, "full collection"), what, BYTES(streak->heap.after_bytes),
	    BYTES(streak->heap.capacity_bytes));
}

static bool find_exhaustion(const struct dossier *dossier, struct verdict *verdict)
{
	const struct triggers *triggers = &dossier->evidence->triggers;
	const struct sightings *sampled = &dossier->evidence->samples.brimful;

	if (triggers->futile.longest >= EXHAUSTING_STREAK) {
		describe_streak(&triggers->futile, "each freed under 2% of the heap", verdict);
		return holds(verdict, SEVERITY_CRITICAL, &triggers->futile.end);
	}
	if (triggers->out_of_heap.count > 0) {
		say(&verdict->evidence, "The log reports OutOfMemoryError %s.",
		    COUNTED(triggers->out_of_heap.count, "time"));
		return holds(verdict, SEVERITY_CRITICAL, &triggers->out_of_heap.worst);
	}
	if (triggers->overhead_limit.count > 0) {
		say(&verdict->evidence, "%s reached the GC overhead limit.",
		    COUNTED(triggers->overhead_limit.count, "collection"));
		return holds(verdict, SEVERITY_CRITICAL, &triggers->overhead_limit.worst);
	}
	if (triggers->brimful.longest >= EXHAUSTING_STREAK) {
		describe_streak(&triggers->brimful, "left no room to promote into", verdict);
		return holds(verdict, SEVERITY_CRITICAL, &triggers->brimful.end);
	}
	if (sampled->max >= EXHAUSTING_STREAK) {
		say(&verdict->evidence,
		    "The old generation stayed 98%% full through %s of FGC in a row.",
		    COUNTED(whole(sampled->max), "rise"));
		return holds(verdict, SEVERITY_CRITICAL, &sampled->worst);
	}
	return false;
}

bool judge_heap_exhausted(const struct dossier *dossier, struct verdict *verdict)
{
	if (!find_exhaustion(dossier, verdict))
		return false;
	say(&verdict->message, "Live objects fill the heap, so collections cannot make room.");
	say(&verdict->remedy,
	    "Raise -Xmx or hold less. -XX:+HeapDumpOnOutOfMemoryError shows what fills it.");
	return true;
}

bool judge_heap_resizing(const struct dossier *dossier, struct verdict *verdict)
{
	const struct evidence *evidence = dossier->evidence;
	const struct sightings *fulls = &evidence->triggers.growing_fulls;
	const struct sightings *shrinks = &evidence->triggers.shrinks;
	const int64_t *facts = dossier->run->facts;

	if (fulls->count == 0 && shrinks->count < 5)
		return false;
	if (known(facts[FACT_HEAP_MAX_BYTES]) &&
	    facts[FACT_HEAP_MAX_BYTES] == facts[FACT_HEAP_INITIAL_BYTES])
		return false;
	say(&verdict->message, fulls->count > 0
				       ? "Full collections ran while the heap could still grow."
				       : "The heap shrinks and grows again and again.");
	say(&verdict->evidence, "The committed heap varied from %s to %s.",
	    BYTES(evidence->geometry.least_heap_bytes), BYTES(evidence->geometry.most_heap_bytes));
	if (fulls->count > 0)
		say(&verdict->evidence, " It grew at %s (%s in all).",
		    COUNTED(fulls->count, "full collection"), TIME(fulls->total));
	if (shrinks->count > 0)
		say(&verdict->evidence, " It shrank %s.", COUNTED(shrinks->count, "time"));
	say(&verdict->remedy, "Set -Xms to the same size as -Xmx.");
	return holds(verdict,
		     warning_if(fulls->count >= 2 &&
				2 * fulls->count >= evidence->pauses.of_kind[PAUSE_FULL].count),
		     fulls->count > 0 ? &fulls->worst : &shrinks->worst);
}

/* Start-up loads classes for minutes and passes the first five thresholds: neither counts. */
static bool metaspace_keeps_growing(const struct dossier *dossier)
{
	const struct triggers *triggers = &dossier->evidence->triggers;
	const struct series *series = &triggers->metaspace;
	int64_t collections =
		triggers->fulls[CAUSE_METASPACE].count + triggers->cycles[CAUSE_METASPACE].count;
	struct trend late;

	if (dossier->run->collector == COLLECTOR_G1)
		collections = triggers->pauses[CAUSE_METASPACE].count;
	if (series->count < 8 || !(collections > 6 || dossier->figures[FIGURE_OBSERVED_S] > 3600))
		return false;
	late = series_trend(series, series->count / 2);
	return late.agreement >= 0.8 && late.rise_bytes >= 16 * MB &&
	       late.rise_bytes >= 0.25 * series_lowest(series, series->count / 2);
}

bool judge_metaspace_leak(const struct dossier *dossier, struct verdict *verdict)
{
	const struct triggers *triggers = &dossier->evidence->triggers;
	const struct series *series = &triggers->metaspace;
	struct sightings last_ditch = joined(triggers->pauses[CAUSE_METASPACE_LAST_DITCH],
					     triggers->cycles[CAUSE_METASPACE_LAST_DITCH]);
	struct sightings failures = joined(last_ditch, triggers->out_of_metaspace);
	const struct point *middle = &series->points[series->count / 2];
	bool permgen = dossier->run->facts[FACT_PERMGEN] == 1;
	const char *space = permgen ? "PermGen" : "Metaspace";

	if (failures.count > 0) {
		say(&verdict->message, "%s ran out.", space);
		if (last_ditch.count > 0)
			say(&verdict->evidence, "The JVM made %s to free %s.",
			    COUNTED(last_ditch.count, "last-ditch attempt"), space);
		else
			say(&verdict->evidence, "The log reports OutOfMemoryError for %s.", space);
	} else if (metaspace_keeps_growing(dossier)) {
		say(&verdict->message, "%s keeps growing, which points to a class-loader leak.",
		    space);
		say(&verdict->evidence,
		    "%s in use after collections rose from %s to %s in the second half of the run.",
		    space, BYTES(middle->bytes), BYTES(series->points[series->count - 1].bytes));
	} else {
		return false;
	}
	say(&verdict->remedy,
	    "Find the class loaders that pile up (%s). If the classes are all needed, raise -XX:%s.",
	    permgen ? "jmap -permstat PID" : "jmap -clstats PID",
	    permgen ? "MaxPermSize" : "MaxMetaspaceSize");
	return holds(verdict, critical_if(failures.count > 0),
		     failures.count > 0 ? &failures.worst : &triggers->metaspace_latest);
}

bool judge_humongous_allocation(const struct dossier *dossier, struct verdict *verdict)
{
	const struct evidence *evidence = dossier->evidence;
	const struct sightings *pauses = &evidence->triggers.pauses[CAUSE_HUMONGOUS];
	const struct sightings *failures = &evidence->triggers.humongous_failures;
	const double *figures = dossier->figures;
	double share = ratio((double)pauses->count, (double)collections_of(dossier));
	double of_allocation =
		ratio(figures[FIGURE_DIRECT_OLD_BYTES], figures[FIGURE_ALLOCATED_BYTES]);

	if (dossier->run->collector != COLLECTOR_G1 ||
	    !(share >= 0.02 || of_allocation >= 0.1 || failures->count > 0))
		return false;
	say(&verdict->message, "Objects larger than half a region bypass the young generation%s.",
	    pauses->count > 0 ? " and force collections" : "");
	say(&verdict->evidence, "Humongous objects caused %s of %s", COUNT(pauses->count),
	    COUNTED(collections_of(dossier), "collection"));
	if (of_allocation > 0)
		say(&verdict->evidence, ", and their regions make up %.0f%% of the allocation",
		    100 * fmin(1, of_allocation));
	say(&verdict->evidence, ".");
	if (!isnan(figures[FIGURE_REGION_SIZE_BYTES]))
		say(&verdict->evidence, " A region is %s.",
		    BYTES(figures[FIGURE_REGION_SIZE_BYTES]));
	if (figures[FIGURE_REGION_SIZE_BYTES] >= 32 * MB)
		say(&verdict->remedy, "Split or reuse the large arrays and buffers.");
	else
		say(&verdict->remedy,
		    "Raise -XX:G1HeapRegionSize above twice their size, or split or reuse the large arrays and buffers.");
	return holds(verdict, warning_if(share >= 0.2 && pauses->count >= 3),
		     pauses->count > 0 ? &pauses->worst
				       : &evidence->triggers.humongous_bytes.worst);
}

bool judge_tlab_waste(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *waste = &dossier->evidence->triggers.tlab_waste;
	double percent = dossier->figures[FIGURE_TLAB_WASTE_PCT];

	if (waste->count < 10 || percent < 5)
		return false;
	say(&verdict->message,
	    "Thread-local allocation buffers are given up with much of their space unused.");
	say(&verdict->evidence,
	    "TLAB waste averaged %.1f%% over %s, and reached %.1f%%; HotSpot aims at 1%%.", percent,
	    COUNTED(waste->count, "collection"), waste->max / 10);
	say(&verdict->remedy,
	    "Use fewer short-lived threads, and remove -XX:TLABSize and -XX:-ResizeTLAB if they are set.");
	return holds(verdict, SEVERITY_INFO, &waste->worst);
}
