#include "predict/whatif.h"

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
		return error_set(err, "--try: %.*s needs a size such as 512m or 2g", length,
				 flag->word);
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

int whatif_ask(struct forecast *forecast, const struct observed_run *observed,
	       const struct jvm_flags *flags, struct error *err)
{
	const struct predictor *predictor = predictor_for(observed, flags);
	void *model;
	int status;

	forecast_init(forecast);
	for (size_t i = 0; i < flags->count; i++)
		if (row_of(&flags->items[i]) == COUNT_OF(modelled) &&
		    !is_unchanged(flags, &flags->items[i], observed->run))
			return refuse_word(flags->items[i].word, err);
	model = predictor_fit(predictor, observed, &forecast->withheld);
	if (!model)
		return 0;
	status = predictor->predict(model, flags, forecast, err);
	predictor->free(model);
	return status;
}
