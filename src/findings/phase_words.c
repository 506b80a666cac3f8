/* The sentences that say where a pause's time went, and what follows from that. */
#include "findings/rule.h"

#include "hotspot/flags.h"

/* Work under this share of a pause does not explain it. */
#define NAMED_SHARE 0.3

/* A NULL remedy depends on the run. */
static const struct {
	const char *name, *remedy;
} words[WORK_COUNT] = {
	[WORK_UNKNOWN] = { "work that the log does not break down", NULL },
	[WORK_COPY] = { "copying the survivors", NULL },
	[WORK_NOT_COPY] = { "scanning roots or the old generation's cards",
			    "Too little survives for copying to explain this, so a smaller young generation will not help. Count the threads, class loaders and interned strings (jcmd PID Thread.print, jmap -clstats), and look for large arrays of references in the old generation." },
	[WORK_ROOTS] = { "scanning the roots",
			 "No heap size shortens root scanning. The roots are thread stacks, classes and their loaders, JNI handles and, before JDK 11, interned strings: find which of them are so many." },
	[WORK_CODE_ROOTS] = { "scanning compiled code",
			      "No heap size shortens this. Look for code that is generated and compiled without end (jcmd PID Compiler.codecache)." },
	[WORK_REMEMBERED_SETS] = { "scanning references from old objects",
				   "The application writes many references into old objects, such as a large cache, map or array. Update those less often, or split them up. Larger regions (-XX:G1HeapRegionSize) make smaller remembered sets." },
	[WORK_TERMINATION] = { "waiting for one GC thread",
			       "One GC thread had work that it could not share, or lost its CPU. Look for a long linked list or queue among the survivors, and for other load on the host." },
	[WORK_AFTER_COPY] = { "cleaning up after the copying",
			      "That is most often the processing of finalizable objects and of soft or weak references." },
	[WORK_REFERENCES] = { "processing references",
			      "Create fewer finalizable objects and soft or weak references." },
	[WORK_WEAK_TABLES] = { "cleaning the string and symbol tables",
			       "No heap size shortens this. Intern fewer strings (String.intern(), and the JSON and XML parsers that call it), and generate fewer classes." },
	[WORK_UNLOADING] = { "unloading classes",
			     "No heap size shortens class unloading. Generate fewer classes and class loaders (scripts, proxies, reflection, redeployments), and check that the JVM is not swapped out." },
	[WORK_RESCAN] = { "rescanning the young generation and changed objects", NULL },
	[WORK_FINISH_MARKING] = { "finishing the marking",
				  "Marking left much to the remark: the application overwrites references faster than the concurrent threads (-XX:ConcGCThreads) follow, or has very large arrays of references." },
	[WORK_ROOT_REGIONS] = { "waiting for the concurrent scan of the survivors",
				"Eden filled before marking had scanned the survivors. That depends on -XX:ConcGCThreads and on the size of eden." },
	[WORK_REGIONS] = { "freeing regions",
			   "This takes time for each region of eden, and -XX:G1HeapRegionSize decides how many there are." },
	[WORK_HEAP_GROWTH] = { "growing the heap",
			       "A heap that starts at its full size (-Xms) need not grow in a pause." },
	[WORK_FAILURE] = { "copying into a full heap, and undoing that",
			   "The collection ran out of space for its survivors. It needs a larger heap, or old collections that start sooner." },
	[WORK_COMPACTION] = { "marking and compacting",
			      "A Full GC takes time in proportion to the live set. Avoid Full GCs, or use a concurrent collector." },
	[WORK_DUMP] = { "writing a heap dump or class histogram",
			"Turn off -XX:+HeapDumpBeforeFullGC, -XX:+PrintClassHistogramBeforeFullGC and their After forms." },
};

void name_work(struct strbuf *text, const struct split *split, enum work work)
{
	strbuf_addf(text, "%s", words[work].name);
	if (split->phases[work].name)
		strbuf_addf(text, " (\"%s\")", split->phases[work].name);
}

void describe_pause(struct strbuf *text, const struct pause_split *pause)
{
	const struct pause_time *time = &pause->split.time;
	enum work work = main_work(time);
	const struct named_phase *phase = &pause->split.phases[work];
	double share = ratio(time->work_ns[work], time->total_ns);

	if (pause->limit == LIMIT_HOST && time->waited_ns > 0)
		strbuf_addf(text, " It got %s of CPU time, and waited %s for the host.",
			    TIME(pause->cpu_ns), TIME(time->waited_ns));
	else if (pause->limit == LIMIT_KERNEL)
		strbuf_addf(text, " Most of its %s of CPU time was in the kernel.",
			    TIME(pause->cpu_ns));
	if (share >= NAMED_SHARE &&
	    (work == WORK_NOT_COPY || phase->ns > time->work_ns[work] / 4)) {
		strbuf_addf(text, " It spent %.0f%% ", 100 * share);
		strbuf_addf(text, "%s", work == WORK_UNKNOWN ? "on " : "");
		name_work(text, &pause->split, work);
		strbuf_addf(text, ".");
	}
	if (pause->limit != LIMIT_WORK)
		return;
	if ((work == WORK_COPY || work == WORK_NOT_COPY) && !isnan(pause->survived_bytes))
		strbuf_addf(text, " %s survived.", BYTES(pause->survived_bytes));
	if (pause->real_ns > JUDGED_PAUSE_NS && !isnan(pause->cpu_ns))
		strbuf_addf(text, " It kept %.1f CPUs busy.", pause->cpu_ns / pause->real_ns);
}

static const char *shorter_copying(const struct run *run, enum pause_kind kind)
{
	if (kind == PAUSE_REMARK)
		return "That is the young collection which -XX:+CMSScavengeBeforeRemark puts into each remark. Its time depends on what survives.";
	if (kind == PAUSE_MIXED)
		return "A mixed pause copies what is live in the old regions that it takes. -XX:G1MixedGCCountTarget spreads those over the pauses.";
	if (has_trait(run, TRAIT_YOUNG_REGIONS))
		return "Copying takes time in proportion to what survives. That depends on the size of eden, which G1 derives from -XX:MaxGCPauseMillis and -XX:G1MaxNewSizePercent.";
	if (has_trait(run, TRAIT_SINGLE_THREADED))
		return "A young pause takes time in proportion to what survives, which depends on -Xmn. Serial copies it with a single thread.";
	return "A young pause takes time in proportion to what survives, which depends on -Xmn, and is shared among -XX:ParallelGCThreads.";
}

static const char *shorter_rescan(const struct analysis *analysis)
{
	if (analysis->pause_work.remark_holds_young)
		return "The young generation is emptied first already, so the rest is old objects that the application changed during the cycle. The rescan is shared among -XX:ParallelGCThreads.";
	return "The remark scans the young generation: -XX:+CMSScavengeBeforeRemark empties it first.";
}

/* By the kind of pause, where no phase explains it. */
static const char *usual_remedy(const struct analysis *analysis, enum pause_kind kind)
{
	const struct run *run = analysis->run;

	if (kind == PAUSE_INITIAL_MARK && has_trait(run, TRAIT_CONCURRENT_SWEEP))
		return "The initial mark scans the young generation: add -XX:+CMSParallelInitialMarkEnabled, or raise -XX:CMSWaitDuration so that it follows a young collection.";
	if (kind == PAUSE_REMARK && has_trait(run, TRAIT_CONCURRENT_SWEEP) &&
	    !analysis->pause_work.of_kind[kind].phases[WORK_RESCAN].name)
		return shorter_rescan(analysis);
	if (kind == PAUSE_DEGENERATED)
		return "A Degenerated GC finishes the concurrent cycle with the application stopped. The cycle needs more free heap, or an earlier start.";
	if (kind > PAUSE_CLEANUP || has_trait(run, TRAIT_CONCURRENT_EVACUATION))
		return "This pause does little but scan roots. Count the threads, and look at the load on the host at the time.";
	return "The log does not time this work.";
}

/* The logging that would split the work further. */
static void advise_logging(struct rule_result *result, const struct run *run,
			   const struct split *split, enum work work)
{
	bool is_g1 = has_trait(run, TRAIT_LOGS_PAUSE_PHASES),
	     unified = run->format != FORMAT_LEGACY;
	const char *flags = NULL;

	if (work == WORK_ROOTS)
		flags = unified ? "'-Xlog:gc*,gc+phases=trace'"
				: "-XX:+UnlockExperimentalVMOptions -XX:G1LogLevel=finest";
	else if (work == WORK_REFERENCES)
		flags = unified ? "'-Xlog:gc*,gc+phases*=debug'"
			: strstr(split->phases[work].name, "Reference") ? NULL
									: "-XX:+PrintReferenceGC";
	else if ((work != WORK_UNKNOWN && work != WORK_NOT_COPY && work != WORK_AFTER_COPY) ||
		 has_trait(run, TRAIT_CONCURRENT_EVACUATION))
		return;
	else if (unified && (is_g1 || !has_trait(run, TRAIT_SINGLE_THREADED)))
		flags = "'-Xlog:gc*,gc+phases=debug'";
	else if (!unified && is_g1 && !split->phases[WORK_COPY].name)
		flags = "-XX:+PrintGCDetails";
	else if (!unified && !is_g1 && !split->phases[WORK_REFERENCES].name)
		flags = work == WORK_NOT_COPY ? "-XX:+PrintReferenceGC"
					      : "-XX:+PrintGCDetails -XX:+PrintReferenceGC";
	if (flags)
		strbuf_addf(&result->remedy, " Log with %s to see more.", flags);
}

void advise_on_work(struct rule_result *result, const struct analysis *analysis,
		    enum pause_kind kind, const struct split *split, enum work work)
{
	const struct run *run = analysis->run;
	const char *remedy = words[work].remedy;

	if (work == WORK_REFERENCES && flag_in_effect(run, "ParallelRefProcEnabled") != 1 &&
	    (run->collector == COLLECTOR_UNKNOWN || flag_is_usable(run, "ParallelRefProcEnabled")))
		strbuf_join(&result->remedy, " ", "Add -XX:+ParallelRefProcEnabled.");
	if (!remedy)
		remedy = work == WORK_COPY     ? shorter_copying(run, kind)
			 : work == WORK_RESCAN ? shorter_rescan(analysis)
					       : usual_remedy(analysis, kind);
	strbuf_join(&result->remedy, " ", "%s", remedy);
	advise_logging(result, run, split, work);
}
