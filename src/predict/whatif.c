#include "predict/whatif.h"

#include "base/strbuf.h"
#include "hotspot/ergonomics.h"
#include "model/redact.h"
#include "predict/forecaster.h"

#include <stdlib.h>
#include <string.h>

#define PETABYTE (KB * KB * GB)

/* With the collectors whose model reads the flag. */
static const struct modelled_flag {
	const char *name;
	int64_t least, most;
	unsigned collectors;
} modelled[] = {
	{ "MaxHeapSize", 2 * MB, PETABYTE, IN_ANY },
	{ "InitialHeapSize", MB, PETABYTE, IN_ANY },
	{ "MaxRAM", 16 * MB, PETABYTE, IN_ANY },
	{ "MaxRAMPercentage", 1, 100, IN_ANY },
	{ "MinRAMPercentage", 1, 100, IN_ANY },
	{ "InitialRAMPercentage", 0, 100, IN_ANY },
	{ "NewSize", MB, PETABYTE, IN_CONTIGUOUS | IN_G1 },
	{ "MaxNewSize", MB, PETABYTE, IN_CONTIGUOUS | IN_G1 },
	{ "NewRatio", 1, 1000, IN_CONTIGUOUS | IN_G1 },
	{ "SurvivorRatio", 1, 65536, IN_CONTIGUOUS },
	{ "TargetSurvivorRatio", 1, 100, IN_CONTIGUOUS },
	{ "MaxTenuringThreshold", 0, OLDEST_AGE, IN_CONTIGUOUS },
	{ "UseAdaptiveSizePolicy", 0, 1, IN_CONTIGUOUS },
	{ "MaxGCPauseMillis", 1, INT32_MAX, IN_G1 },
	{ "G1NewSizePercent", 0, 100, IN_G1 },
	{ "G1MaxNewSizePercent", 1, 100, IN_G1 },
	{ "G1ReservePercent", 0, 50, IN_G1 },
	{ "InitiatingHeapOccupancyPercent", 0, 100, IN_G1 },
	/* So that a whole command line can be tried. */
	{ "InitialTenuringThreshold", 0, OLDEST_AGE, IN_CONTIGUOUS },
	{ "UnlockExperimentalVMOptions", 0, 1, IN_ANY },
	{ "UseContainerSupport", 1, 1, IN_ANY },
	{ "AlwaysPreTouch", 0, 1, IN_ANY },
};

static bool is_unchanged(const struct jvm_flags *flags, const struct jvm_flag *flag,
			 const struct run *run)
{
	const struct jvm_flag *present = jvm_flag_find(&run->flags, flag->name);

	return present &&
	       (strcmp(present->value, flag->value) == 0 ||
		jvm_flag_real(flags, flag->name) == jvm_flag_real(&run->flags, flag->name));
}

/* NULL for a flag that no model reads. */
static const struct modelled_flag *row_of(const struct jvm_flag *flag)
{
	static const struct modelled_flag collector = { NULL, 0, 1, IN_ANY };

	for (size_t i = 0; i < COUNT_OF(modelled); i++)
		if (strcmp(modelled[i].name, flag->name) == 0)
			return &modelled[i];
	return is_collector_flag(flag->name) ? &collector : NULL;
}

static int refuse_word(const char *word, struct error *err)
{
	return error_set(
		err,
		"--try: the model does not cover %s; 'gcsift whatif --help' lists what it covers for each collector",
		word);
}

static int check_value(const struct jvm_flags *flags, const struct jvm_flag *flag,
		       struct error *err)
{
	char *end;
	double percent = strtod(flag->value, &end);
	double number = strstr(flag->name, "RAMPercentage")
				? (*end || end == flag->value ? NAN : percent)
				: jvm_flag_real(flags, flag->name);
	const struct modelled_flag *row = row_of(flag);
	/* A wrong value may be anything, and is not repeated. */
	int length = (int)(strlen(flag->word) - strlen(flag->value));

	if (!row || (number >= (double)row->least && number <= (double)row->most))
		return 0;
	if (row->most == PETABYTE)
		return error_set(err, "--try: %.*s needs a size such as 512m or 2g", length,
				 flag->word);
	return error_set(err, "--try: %s needs a value from %d to %d", flag->name, (int)row->least,
			 (int)row->most);
}

/* Logging and options with free text do not bear on the heap, and are passed over. */
static int read_word(struct jvm_flags *flags, const char *word, struct error *err)
{
	enum option_kind kind = option_kind_of(word);
	struct jvm_flags parsed = { 0 };
	int status = 0;

	jvm_flags_add(&parsed, word);
	if (parsed.count > 0)
		status = check_value(&parsed, parsed.items, err);
	if (status == 0 && kind == OPTION_UNKNOWN)
		status = refuse_word("a word that is no JVM flag", err);
	else if (kind == OPTION_SETTING && parsed.count == 0)
		status = refuse_word(word, err);
	else if (kind == OPTION_SETTING)
		jvm_flags_add(flags, word);
	jvm_flags_release(&parsed);
	return status;
}

int whatif_read_flags(struct jvm_flags *flags, const char *text, struct error *err)
{
	int status = 0;

	for (char *word; status == 0 && (word = option_next(&text)); free(word))
		status = read_word(flags, word, err);
	if (status == 0 && flags->count == 0)
		return error_set(
			err,
			"--try: give the flags to try, as in --try '-Xmn512m -XX:SurvivorRatio=4'");
	return status;
}

static int check_flags(const struct run *run, const struct jvm_flags *flags, struct error *err)
{
	enum collector chosen = collector_of_flags(flags),
		       collector = chosen ? chosen : run->collector;

	for (enum collector other = COLLECTOR_SERIAL; other < COLLECTOR_COUNT; other++) {
		int64_t is_on = jvm_flag_number(flags, collector_flag(other));

		if (is_on == (other != collector))
			return error_set(err, "--try: turn on exactly one collector");
	}
	for (const struct jvm_flag *flag = flags->items; flag < flags->items + flags->count;
	     flag++) {
		const struct modelled_flag *row = row_of(flag);

		if ((!row || (collector && !(row->collectors & 1U << collector))) &&
		    !is_unchanged(flags, flag, run))
			return refuse_word(flag->word, err);
	}
	return 0;
}

/* A log that gives both the percentage and its result tells the container's limit. */
static double memory_of(const struct run *run, const struct jvm_flags *flags, double limit)
{
	double logged = or_else(jvm_flag_real(&run->flags, "MaxRAM"),
				to_double(run->facts[FACT_MEMORY_BYTES]));

	if (!jvm_flag_find(&run->flags, "MaxHeapSize") || max_heap_is_by_share(run))
		logged = or_else(to_double(run->facts[FACT_HEAP_MAX_BYTES]) /
					 flag_share(&run->flags, "MaxRAMPercentage", NAN),
				 logged);
	return or_else(jvm_flag_real(flags, "MaxRAM"), or_else(limit, logged));
}

static void set_size(struct jvm_flags *flags, const char *option, double bytes)
{
	jvm_flags_add_size(flags, option, max(2 * MB, round_down(bytes, MB)));
}

/* The models take sizes in bytes. Returns false where a percentage has no memory to go by. */
static bool resolve_sizes(struct jvm_flags *sized, const struct run *run,
			  const struct jvm_flags *flags, double limit, struct strbuf *note)
{
	double memory = memory_of(run, flags, limit);
	struct jvm_flags shares = { 0 };
	bool by_share = false;

	for (size_t i = 0; i < run->flags.count; i++)
		jvm_flags_add(&shares, run->flags.items[i].word);
	for (const struct jvm_flag *flag = flags->items; flag < flags->items + flags->count;
	     flag++) {
		/* The others repeat present flags. -XX:+UseParNewGC alone would mean Serial. */
		if (row_of(flag))
			jvm_flags_add(strstr(flag->name, "RAM") ? &shares : sized, flag->word);
		by_share |= strstr(flag->name, "RAM") && !strstr(flag->name, "Initial");
	}
	by_share &= !jvm_flag_find(flags, "MaxHeapSize");
	if (by_share && !isnan(memory)) {
		set_size(sized, "-Xmx", heap_by_share(&shares, memory));
		strbuf_addf(
			note, "In %s of memory, and without -Xmx, that is a maximum heap of %s.",
			human_bytes(memory).text, human_bytes(heap_by_share(&shares, memory)).text);
	}
	jvm_flags_release(&shares);
	if (!jvm_flag_find(flags, "InitialRAMPercentage") ||
	    jvm_flag_find(flags, "InitialHeapSize"))
		return !by_share || !isnan(memory);
	if (!isnan(memory))
		set_size(sized, "-Xms",
			 fmin(memory * flag_share(flags, "InitialRAMPercentage", NAN),
			      or_else(jvm_flag_real(sized, "MaxHeapSize"),
				      to_double(run->facts[FACT_HEAP_MAX_BYTES]))));
	return !isnan(memory);
}

static int check_heap(struct jvm_flags *flags, const struct observed_run *observed,
		      struct strbuf *note, struct error *err)
{
	const struct demand *demand = &observed->demand;
	const struct run *run = observed->run;
	double heap = or_else(jvm_flag_real(flags, "MaxHeapSize"), demand->heap);
	double initial = jvm_flag_real(flags, "InitialHeapSize");

	if (!demand->heap_is_stated && !isnan(demand->heap))
		strbuf_join(
			note, " ",
			"The log does not state the maximum heap, so the most that was committed, %s, stands for it.",
			human_bytes(demand->heap).text);
	if (initial > heap && (demand->heap_is_stated || jvm_flag_find(flags, "MaxHeapSize")))
		return error_set(
			err,
			"--try: -Xms is above the maximum heap of %s, which the JVM refuses; raise -Xmx",
			human_bytes(heap).text);
	if (initial > heap)
		set_size(flags, "-Xmx", initial + MB);
	if (heap >= 32.0 * GB && demand->heap < 32.0 * GB && has_trait(run, TRAIT_COMPRESSED_OOPS))
		strbuf_join(note, " ",
			    "From 32 GB pointers double in size, and the figures leave that out.");
	if (!isnan(initial) || !jvm_flag_find(flags, "MaxHeapSize") || heap == demand->heap)
		return 0;
	if (demand->initial_heap >= heap) {
		jvm_flags_add_size(flags, "-Xms", heap);
		strbuf_join(note, " ", "It takes -Xms to be lowered with the maximum.");
	} else if (!has_trait(run, TRAIT_CONCURRENT_EVACUATION)) {
		strbuf_join(
			note, " ", "%s Add an equal -Xms to be sure of the size.",
			demand_would_grow(demand, heap)
				? "The range runs from the heap once grown to one that grows late or never."
				: "The estimate is for the heap once grown as far as in the log, and the range is wider since it may grow further.");
	}
	return 0;
}

int whatif_ask(struct forecast *forecast, const struct observed_run *observed,
	       const struct jvm_flags *flags, double memory_limit, struct error *err)
{
	struct jvm_flags sized = { 0 };
	struct strbuf note = { 0 };
	int status = 0;

	*forecast = empty_forecast();
	if (check_flags(observed->run, flags, err) < 0)
		return -1;
	if (!resolve_sizes(&sized, observed->run, flags, memory_limit, &note)) {
		forecast->withheld = xstrdup(
			"The log does not show the memory that the percentage is taken of. Give it with --memory-limit.");
	} else if ((status = check_heap(&sized, observed, &note, err)) == 0) {
		struct forecaster forecaster =
			forecaster_open(observed, collector_of_flags(&sized));

		status = forecaster_ask(&forecaster, &sized, forecast, err);
		forecaster_close(&forecaster);
	}
	forecast->note = note.text;
	jvm_flags_release(&sized);
	return status;
}
