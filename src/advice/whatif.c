#include "advice/whatif.h"

#include "base/stats.h"
#include "model/redact.h"

#include <stdlib.h>
#include <string.h>

#define PETABYTE (KB * KB * GB)

static const struct {
	const char *name;
	int64_t least, most;
} modelled[] = {
	{ "MaxHeapSize", 2 * MB, PETABYTE },
	{ "InitialHeapSize", MB, PETABYTE },
	{ "NewSize", MB, PETABYTE },
	{ "MaxNewSize", MB, PETABYTE },
	{ "NewRatio", 1, 1000 },
	{ "SurvivorRatio", 1, 65536 },
	{ "TargetSurvivorRatio", 1, 100 },
	{ "MaxTenuringThreshold", 0, OLDEST_AGE },
	{ "UseAdaptiveSizePolicy", 0, 1 },
	/* So that a whole command line can be tried. */
	{ "InitialTenuringThreshold", 0, OLDEST_AGE },
	{ "UseSerialGC", 1, 1 },
	{ "UseParallelGC", 1, 1 },
	{ "UseConcMarkSweepGC", 1, 1 },
};

static bool is_unchanged(const struct jvm_flags *flags, const struct jvm_flag *flag,
			 const struct run *run)
{
	const struct jvm_flag *present = jvm_flag_find(&run->flags, flag->name);
	int64_t number = jvm_flag_number(flags, flag->name);

	return present && (strcmp(present->value, flag->value) == 0 ||
			   (known(number) && number == jvm_flag_number(&run->flags, flag->name)));
}

static size_t row_of(const struct jvm_flag *flag)
{
	size_t row = 0;

	while (row < COUNT_OF(modelled) && strcmp(modelled[row].name, flag->name) != 0)
		row++;
	return row;
}

static int refuse_word(const char *word, struct error *err)
{
	return error_set(
		err,
		"--try: the model does not cover %s; it covers -Xms, -Xmx, -Xmn, and -XX: with NewRatio, SurvivorRatio, TargetSurvivorRatio, MaxTenuringThreshold and -UseAdaptiveSizePolicy",
		word);
}

static int check_value(const struct jvm_flags *flags, const struct jvm_flag *flag,
		       struct error *err)
{
	int64_t number = jvm_flag_number(flags, flag->name);
	size_t row = row_of(flag);
	/* A wrong value may be anything, and is not repeated. */
	int length = (int)(strlen(flag->word) - strlen(flag->value));

	if (row == COUNT_OF(modelled) ||
	    (number >= modelled[row].least && number <= modelled[row].most))
		return 0;
	if (modelled[row].most == PETABYTE)
		return error_set(err, "--try: %.*s needs a size such as 512m or 2g", length, flag->word);
	return error_set(err, "--try: %s needs a value from %d to %d", flag->name,
			 (int)modelled[row].least, (int)modelled[row].most);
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

static int check_layout(const struct layout *layout, enum collector collector, struct error *err)
{
	if (layout_old(layout) < MB)
		return error_set(
			err,
			"--try: a young generation of %s leaves no old one in a heap of %s; lower -Xmn or raise -Xmx",
			human_bytes(layout->young).text, human_bytes(layout->heap).text);
	if (layout_eden(layout, collector) < 128 * KB)
		return error_set(
			err, "--try: a young generation of %s leaves no room for eden; raise -Xmn",
			human_bytes(layout->young).text);
	return 0;
}

static char *objection_to(const struct model *model, const struct layout *layout,
			  const struct jvm_flags *flags)
{
	enum collector collector = collector_of_flags(flags);
	double live = 0;

	for (size_t i = 0; i < model->history.count; i++)
		live = max(live, model->history.steps[i].live_low);
	if (collector != COLLECTOR_UNKNOWN && collector != model->run->collector)
		return xasprintf("The model cannot change the collector, and this run used %s.",
				 collector_titles[model->run->collector]);
	if (live > layout->heap - layout_survivor(layout, model->run->collector))
		return xasprintf("The live set of %s does not fit: expect OutOfMemoryError.",
				 human_bytes(live).text);
	if (layout->adaptive)
		return xstrdup(
			"Parallel's adaptive sizing would overrule these sizes. Add -XX:-UseAdaptiveSizePolicy to the flags to try.");
	if (layout->growing)
		return xstrdup(
			"The young generation would start small and grow as the JVM sees fit. Add -Xmn, or an -Xms equal to -Xmx, to the flags to try.");
	return xstrdup(model->doubt);
}

static char *hint_for(const struct model *model)
{
	const struct run *run = model->run;

	if (model->history.has_ages ||
	    (run->collector == COLLECTOR_PARALLEL && !model->history.coarse))
		return NULL;
	return xasprintf("A log with %s would narrow the ranges.",
			 logging_flags_for(run, model->history.coarse ? NEED_DETAILS : NEED_AGES));
}

int whatif_ask(struct whatif *answer, const struct run *run, const struct diagnosis *diagnosis,
	       const struct workload *workload, const struct jvm_flags *flags, struct error *err)
{
	struct model *model;
	int status;

	*answer = (struct whatif){ 0 };
	for (size_t i = 0; i < flags->count; i++)
		if (row_of(&flags->items[i]) == COUNT_OF(modelled) &&
		    !is_unchanged(flags, &flags->items[i], run))
			return refuse_word(flags->items[i].word, err);
	model = model_fit(run, diagnosis, workload, &answer->withheld);
	if (!model)
		return 0;
	answer->layout = layout_with_flags(run, model->layout, flags);
	status = check_layout(&answer->layout, run->collector, err);
	if (status == 0)
		answer->withheld = objection_to(model, &answer->layout, flags);
	if (status == 0 && !answer->withheld) {
		answer->forecast = forecast_of(model, &answer->layout);
		answer->hint = hint_for(model);
	}
	model_free(model);
	return status;
}

void whatif_release(struct whatif *answer)
{
	free(answer->withheld);
	free(answer->hint);
}
