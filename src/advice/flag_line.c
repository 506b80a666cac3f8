#include "advice/flag_line.h"

#include "analysis/pause_context.h"
#include "base/short_text.h"
#include "base/span.h"
#include "base/stats.h"
#include "hotspot/flags.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const collector_flags[COLLECTOR_COUNT] = {
	NULL,	   "UseSerialGC", "UseParallelGC",   "UseConcMarkSweepGC",
	"UseG1GC", "UseZGC",	  "UseShenandoahGC", "UseEpsilonGC",
};

struct short_text flag_size(double bytes)
{
	double size = ceil(bytes / KB);
	const char *unit = "kmg";

	for (; unit[1] && size > 0 && fmod(size, KB) == 0; unit++)
		size /= KB;
	return short_text_of("%.0f%c", size, *unit);
}

void append_word(char **text, const char *word)
{
	char *longer = *text ? xasprintf("%s %s", *text, word) : xstrdup(word);

	free(*text);
	*text = longer;
}

static bool is_young_size(const char *name)
{
	return strcmp(name, "NewSize") == 0 || strcmp(name, "MaxNewSize") == 0;
}

void flag_line_remove(struct jvm_flags *line, const char *name)
{
	size_t kept = 0;

	for (size_t i = 0; i < line->count; i++) {
		struct jvm_flag *flag = &line->items[i];

		if (strcmp(flag->name, name) != 0 &&
		    !(is_young_size(name) && span_starts(span_of(flag->word), "-Xmn"))) {
			line->items[kept++] = *flag;
			continue;
		}
		free(flag->word);
		free(flag->name);
		free(flag->value);
	}
	line->count = kept;
}

static void add(struct jvm_flags *line, const char *start, const char *end)
{
	char *word = xasprintf("%s%s", start, end);

	jvm_flags_add(line, word);
	free(word);
}

static void add_number(struct jvm_flags *line, const char *start, double number)
{
	char digits[32];

	snprintf(digits, sizeof digits, "%.0f", number);
	add(line, start, digits);
}

/* The line is pasted into a shell unquoted, and a log can hold anything. */
static bool is_plain(const struct jvm_flag *flag)
{
	static const char plain[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-:=._";

	return *flag->value && flag->word[strspn(flag->word, plain)] == '\0';
}

/* The JVM lists these among its flags although it chose them itself. */
static bool is_derived(const struct jvm_flag *flag, const struct run *run)
{
	static const char *const words[] = {
		"-XX:+UseCompressedOops",
		"-XX:+UseCompressedClassPointers",
		"-XX:OldPLABSize=16",
		"-XX:-UseLargePagesIndividualAllocation",
	};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (strcmp(flag->word, words[i]) == 0)
			return true;
	if (strcmp(flag->name, "OldSize") == 0 || strcmp(flag->name, "MinHeapDeltaBytes") == 0)
		return true;
	/* The headers of rotated files list G1's own limit of 60%. */
	if (run->collector == COLLECTOR_G1 && strcmp(flag->name, "MaxNewSize") == 0)
		return !jvm_flag_find(&run->flags, "NewSize") &&
		       fabs(to_double(jvm_flag_number(&run->flags, flag->name)) /
				    to_double(run->facts[FACT_HEAP_MAX_BYTES]) -
			    0.595) < 0.01;
	if (run->collector != COLLECTOR_CMS)
		return false;
	return strcmp(flag->word, "-XX:+UseParNewGC") == 0 ||
	       (strcmp(flag->word, "-XX:MaxTenuringThreshold=6") == 0 &&
		!jvm_flag_find(&run->flags, "SurvivorRatio"));
}

/* Given flags may be another run's, and two collectors stop the JVM. */
static bool selects_collector(const struct jvm_flag *flag, const struct run *run)
{
	for (size_t i = 1; i < COLLECTOR_COUNT; i++)
		if (strcmp(flag->name, collector_flags[i]) == 0)
			return true;
	return (strcmp(flag->word, "-XX:+UseParallelOldGC") == 0) ||
	       (strcmp(flag->name, "UseParNewGC") == 0 && run->collector != COLLECTOR_SERIAL &&
		run->collector != COLLECTOR_CMS);
}

static void add_size(struct jvm_flags *line, const struct jvm_flag *flag, const struct run *run)
{
	int64_t bytes = jvm_flag_number(&run->flags, flag->name);
	char *start;

	if (!strstr(flag->name, "Size") || bytes < MB || bytes % KB != 0 ||
	    strstr(flag->name, "LAB")) {
		jvm_flags_add(line, flag->word);
		return;
	}
	start = xasprintf("-XX:%s=", flag->name);
	add(line, start, flag_size((double)bytes).text);
	free(start);
}

static void copy_flags(struct jvm_flags *line, const struct run *run)
{
	for (size_t i = 0; i < run->flags.count; i++) {
		const struct jvm_flag *flag = &run->flags.items[i];

		if (flag == jvm_flag_find(&run->flags, flag->name) && is_plain(flag) &&
		    flag_is_about_gc(flag->name) && !is_derived(flag, run) &&
		    !selects_collector(flag, run))
			add_size(line, flag, run);
	}
	if (jvm_flag_number(line, "NewSize") > 0 &&
	    jvm_flag_number(line, "NewSize") == jvm_flag_number(line, "MaxNewSize")) {
		double young = to_double(jvm_flag_number(line, "NewSize"));

		flag_line_remove(line, "NewSize");
		flag_line_remove(line, "MaxNewSize");
		add(line, "-Xmn", flag_size(young).text);
	}
}

/* The JVM lists a MaxHeapSize either way, so only its size tells whether the share set it. */
static bool follows_container(const struct run *run, double heap)
{
	const struct jvm_flag *share = jvm_flag_find(&run->flags, "MaxRAMPercentage");
	double memory = or_else(to_double(jvm_flag_number(&run->flags, "MaxRAM")),
				to_double(run->facts[FACT_MEMORY_BYTES]));

	if (!share || !is_plain(share) || (run->given_flags && strstr(run->given_flags, "-Xmx")))
		return false;
	if (!run->logged_flags)
		return !jvm_flag_find(&run->flags, "MaxHeapSize");
	/* Legacy logs print the host's memory, which a container's limit can only lower. */
	return !(heap > 1.02 * memory * strtod(share->value, NULL) / 100);
}

static void add_heap(struct jvm_flags *line, const struct run *run, const struct layout *layout)
{
	flag_line_remove(line, "InitialHeapSize");
	flag_line_remove(line, "MaxHeapSize");
	if (follows_container(run, layout->heap)) {
		if (run->given_flags && strstr(run->given_flags, "-Xms") &&
		    layout->initial_heap > 0)
			add(line, "-Xms", flag_size(layout->initial_heap).text);
		return;
	}
	if (layout->initial_heap >= 2 * MB && layout->initial_heap <= layout->heap)
		add(line, "-Xms", flag_size(layout->initial_heap).text);
	if (!isnan(layout->heap))
		add(line, "-Xmx", flag_size(layout->heap).text);
}

static void infer_generations(struct jvm_flags *line, const struct run *run,
			      const struct layout *layout)
{
	int usual_threshold =
		run->collector == COLLECTOR_CMS && layout->survivor_ratio == 8 ? 6 : 15;

	if (layout->young_is_set && layout->young >= MB && layout->young < layout->heap &&
	    !jvm_flag_find(line, "MaxNewSize") && !jvm_flag_find(line, "NewRatio"))
		add(line, "-Xmn", flag_size(round(layout->young / MB) * MB).text);
	if (layout->survivor_ratio != default_survivor_ratio(run->collector) &&
	    !jvm_flag_find(line, "SurvivorRatio"))
		add_number(line, "-XX:SurvivorRatio=", layout->survivor_ratio);
	if (layout->max_threshold != usual_threshold &&
	    !jvm_flag_find(line, "MaxTenuringThreshold"))
		add_number(line, "-XX:MaxTenuringThreshold=", layout->max_threshold);
	if (run->collector == COLLECTOR_PARALLEL && !layout->adaptive &&
	    !jvm_flag_find(line, "UseAdaptiveSizePolicy"))
		jvm_flags_add(line, "-XX:-UseAdaptiveSizePolicy");
}

/* G1 aims at 2,048 regions. It rounds down and counts -Xms too until JDK 15, and rounds up since.
 */
static void infer_region(struct jvm_flags *line, const struct run *run, const struct layout *layout,
			 double region)
{
	double mean = (or_else(layout->initial_heap, 0) + layout->heap) / 2;
	double low = exp2(floor(log2((oldest_jdk(run) < 15 ? mean : layout->heap) / 2048)));
	double high = exp2(ceil(log2(layout->heap / 2048)));

	if ((region < min(low, 32 * MB) || region > clamp(high, MB, 32 * MB)) &&
	    !jvm_flag_find(line, "G1HeapRegionSize"))
		add(line, "-XX:G1HeapRegionSize=", flag_size(region).text);
}

static void infer_mode(struct jvm_flags *line, const struct run *run)
{
	bool generational = run->facts[FACT_GENERATIONAL] == 1;

	/* Later JDKs start with a warning, and without it JDK 21 would lose its generations. */
	if (run->collector == COLLECTOR_ZGC && !jvm_flag_find(line, "ZGenerational") &&
	    (generational ? oldest_jdk(run) <= 22 : run->jdk == 23))
		jvm_flags_add(line, generational ? "-XX:+ZGenerational" : "-XX:-ZGenerational");
	if (run->collector == COLLECTOR_SHENANDOAH && generational &&
	    !jvm_flag_find(line, "ShenandoahGCMode"))
		jvm_flags_add(line, "-XX:ShenandoahGCMode=generational");
}

void flag_line_init(struct jvm_flags *line, const struct run *run,
		    const struct diagnosis *diagnosis, const struct workload *workload,
		    const struct layout *layout)
{
	*line = (struct jvm_flags){ 0 };
	copy_flags(line, run);
	add_heap(line, run, layout);
	if (run->logged_flags || isnan(layout->heap))
		return;
	if (has_guarantee(run))
		infer_generations(line, run, layout);
	if (run->collector == COLLECTOR_G1) {
		double region = diagnosis->figures[FIGURE_REGION_SIZE_BYTES];
		double young = pinned_g1_young(run, workload, region);

		infer_region(line, run, layout, region);
		if (young >= MB && young < layout->heap && !run->given_flags)
			add(line, "-Xmn", flag_size(young).text);
	}
	infer_mode(line, run);
}

static bool is_experimental(const struct run *run)
{
	if (run->collector == COLLECTOR_SHENANDOAH && run->facts[FACT_GENERATIONAL] == 1)
		return oldest_jdk(run) < 25;
	return run->collector == COLLECTOR_EPSILON ||
	       (evacuates_concurrently(run) && oldest_jdk(run) < 15);
}

static int rank_of(const struct jvm_flag *flag)
{
	static const char *const first[] = { "-Xms", "-Xmx", "-Xmn" };
	size_t rank = 0;

	while (rank < COUNT_OF(first) && !span_starts(span_of(flag->word), first[rank]))
		rank++;
	return (int)rank;
}

char *flag_line_text(const struct jvm_flags *line, const struct run *run)
{
	bool par_new =
		run->collector == COLLECTOR_SERIAL && jvm_flag_number(line, "UseParNewGC") == 1;
	char *text = NULL, *collector = xasprintf("-XX:+%s", collector_flags[run->collector]);

	if (is_experimental(run) ||
	    jvm_flag_number(&run->flags, "UnlockExperimentalVMOptions") == 1)
		append_word(&text, "-XX:+UnlockExperimentalVMOptions");
	if (jvm_flag_number(&run->flags, "UnlockDiagnosticVMOptions") == 1)
		append_word(&text, "-XX:+UnlockDiagnosticVMOptions");
	if (!par_new)
		append_word(&text, collector);
	free(collector);
	for (int rank = 0; rank <= 3; rank++) {
		for (size_t i = 0; i < line->count; i++) {
			const struct jvm_flag *flag = &line->items[i];

			/* -Xmn stands twice, as NewSize and MaxNewSize. */
			if (rank_of(flag) == rank &&
			    (i == 0 || strcmp(flag[-1].word, flag->word) != 0))
				append_word(&text, flag->word);
		}
	}
	return text;
}
