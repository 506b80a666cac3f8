#include "model/run.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const collector_names[COLLECTOR_COUNT] = {
	NULL, "serial", "parallel", "cms", "g1", "zgc", "shenandoah", "epsilon",
};
const char *const collector_titles[COLLECTOR_COUNT] = {
	NULL, "Serial", "Parallel", "CMS", "G1", "ZGC", "Shenandoah", "Epsilon",
};
const char *const log_format_names[FORMAT_COUNT] = { NULL, "legacy", "unified", "jstat" };

/* The usual flag of each comes first. ParNew without CMS means the serial old generation. */
static const struct {
	const char *flag;
	enum collector collector;
} collector_flags[] = {
	{ "UseConcMarkSweepGC", COLLECTOR_CMS },
	{ "UseG1GC", COLLECTOR_G1 },
	{ "UseZGC", COLLECTOR_ZGC },
	{ "UseShenandoahGC", COLLECTOR_SHENANDOAH },
	{ "UseEpsilonGC", COLLECTOR_EPSILON },
	{ "UseParallelGC", COLLECTOR_PARALLEL },
	{ "UseParallelOldGC", COLLECTOR_PARALLEL },
	{ "UseSerialGC", COLLECTOR_SERIAL },
	{ "UseParNewGC", COLLECTOR_SERIAL },
};

static const struct {
	const char *flag;
	enum fact_key key;
} flag_facts[] = {
	{ "InitialHeapSize", FACT_HEAP_INITIAL_BYTES },
	{ "MaxHeapSize", FACT_HEAP_MAX_BYTES },
	{ "G1HeapRegionSize", FACT_REGION_BYTES },
	{ "ParallelGCThreads", FACT_PARALLEL_WORKERS },
	{ "ConcGCThreads", FACT_CONCURRENT_WORKERS },
};

enum collector collector_of_flags(const struct jvm_flags *flags)
{
	for (size_t i = 0; i < COUNT_OF(collector_flags); i++)
		if (jvm_flag_number(flags, collector_flags[i].flag) == 1)
			return collector_flags[i].collector;
	return COLLECTOR_UNKNOWN;
}

const char *collector_flag(enum collector collector)
{
	for (size_t i = 0; i < COUNT_OF(collector_flags); i++)
		if (collector_flags[i].collector == collector)
			return collector_flags[i].flag;
	return NULL;
}

bool is_collector_flag(const char *name)
{
	for (enum collector i = COLLECTOR_UNKNOWN + 1; i < COLLECTOR_COUNT; i++)
		if (strcmp(name, collector_flag(i)) == 0)
			return true;
	return false;
}

void run_init(struct run *run, const struct run_origin *origin)
{
	*run = (struct run){
		.id = origin->id,
		.label = xstrdup(origin->label),
		.host = xstrdup(origin->host),
		.jdk = UNKNOWN,
		.jdk_at_most = INT64_MAX,
	};
	for (size_t key = 0; key < FACT_KEY_COUNT; key++)
		run->facts[key] = UNKNOWN;
}

static void replace(char **text, const char *next)
{
	free(*text);
	*text = xstrdup(next);
}

static void read_flags(struct run *run, bool overrule)
{
	jvm_flags_release(&run->flags);
	jvm_flags_add(&run->flags, run->given_flags ? run->given_flags : "");
	jvm_flags_add(&run->flags, run->logged_flags ? run->logged_flags : "");
	if (!known(run->facts[FACT_COLLECTOR]))
		run->collector = collector_of_flags(&run->flags);
	for (size_t i = 0; i < COUNT_OF(flag_facts); i++) {
		int64_t *fact = &run->facts[flag_facts[i].key];
		int64_t number = jvm_flag_number(&run->flags, flag_facts[i].flag);

		if (number > 0 && (overrule || !known(*fact)))
			*fact = number;
	}
}

static void learn_fact(struct run *run, const struct fact *fact)
{
	int64_t number = fact->number;

	run->facts[fact->key] = number;
	switch (fact->key) {
	case FACT_FORMAT:
		run->format = number > 0 && number < FORMAT_COUNT ? (enum log_format)number : 0;
		break;
	case FACT_COLLECTOR:
		run->collector =
			number > 0 && number < COLLECTOR_COUNT ? (enum collector)number : 0;
		break;
	case FACT_VERSION:
		replace(&run->version, fact->text);
		break;
	case FACT_JDK_AT_LEAST:
		run->jdk_at_least = max_known(run->jdk_at_least, number);
		break;
	case FACT_JDK_AT_MOST:
		run->jdk_at_most = min_known(run->jdk_at_most, number);
		break;
	case FACT_FLAGS:
		replace(&run->logged_flags, fact->text);
		read_flags(run, true);
		break;
	case FACT_GIVEN_FLAGS:
		replace(&run->given_flags, fact->text);
		read_flags(run, false);
		break;
	case FACT_HOST:
		if (!run->host)
			run->host = xstrdup(fact->text);
		break;
	default:
		break;
	}
	if (known(run->facts[FACT_VERSION]))
		run->jdk_at_least = run->jdk_at_most = run->facts[FACT_VERSION];
	run->jdk = run->jdk_at_least == run->jdk_at_most ? run->jdk_at_least : UNKNOWN;
}

void run_learn(struct run *run, const struct event *event)
{
	if (!run->first_file)
		run->first_file = xstrdup(event->place.file);
	if (event->type == EVENT_FACT)
		learn_fact(run, &event->fact);
}

void run_release(struct run *run)
{
	free(run->label);
	free(run->host);
	free(run->first_file);
	free(run->version);
	free(run->logged_flags);
	free(run->given_flags);
	jvm_flags_release(&run->flags);
}
