#include "advice/flag_line.h"

#include "base/span.h"
#include "base/strbuf.h"
#include "hotspot/collector.h"

#include <stdlib.h>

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

void flag_line_put(struct jvm_flags *line, const char *format, ...)
{
	static const char *const rivals[][2] = {
		{ "NewRatio", "NewSize" },
		{ "InitialRAMPercentage", "InitialHeapSize" },
		{ "MaxRAMPercentage", "MaxHeapSize" },
	};
	char *words = FORMAT_ARGUMENTS(format);
	struct jvm_flags added = { 0 };

	jvm_flags_add(&added, words);
	for (size_t i = 0; i < added.count; i++)
		flag_line_remove(line, added.items[i].name);
	for (size_t i = 0; i < COUNT_OF(rivals); i++)
		for (size_t side = 0; side < 2; side++)
			if (jvm_flag_find(&added, rivals[i][side]))
				flag_line_remove(line, rivals[i][!side]);
	jvm_flags_add(line, words);
	jvm_flags_release(&added);
	free(words);
}

bool flag_line_has(const struct jvm_flags *line, const struct jvm_flag *flag)
{
	const struct jvm_flag *found = jvm_flag_find(line, flag->name);

	return found && strcmp(found->word, flag->word) == 0;
}

static int rank_of(const struct jvm_flag *flag)
{
	static const char *const first[] = { "-Xms", "-Xmx", "-Xmn" };
	size_t rank = 0;

	while (rank < COUNT_OF(first) && !span_starts(span_of(flag->word), first[rank]))
		rank++;
	return (int)rank;
}

static char *finish_text(struct strbuf *text, const struct jvm_flags *line)
{
	for (int rank = 0; rank <= 3; rank++) {
		for (size_t i = 0; i < line->count; i++) {
			const struct jvm_flag *flag = &line->items[i];

			/* -Xmn stands twice, as NewSize and MaxNewSize. */
			if (rank_of(flag) == rank &&
			    (i == 0 || strcmp(flag[-1].word, flag->word) != 0))
				strbuf_join(text, " ", "%s", flag->word);
		}
	}
	return strbuf_finish(text);
}

char *flag_line_text(const struct jvm_flags *line)
{
	return finish_text(&(struct strbuf){ 0 }, line);
}

static bool is_experimental(const struct run *run)
{
	return has_trait(run, TRAIT_NEVER_COLLECTS) || may_have_trait(run, TRAIT_EXPERIMENTAL) ||
	       (run->facts[FACT_GENERATIONAL] == 1 &&
		may_have_trait(run, TRAIT_EXPERIMENTAL_GENERATIONS));
}

char *flag_line_complete_text(const struct jvm_flags *line, const struct run *run)
{
	static const char *const unlocks[] = { "UnlockExperimentalVMOptions",
					       "UnlockDiagnosticVMOptions",
					       "IgnoreUnrecognizedVMOptions" };
	struct strbuf text = { 0 };

	for (size_t i = 0; i < COUNT_OF(unlocks); i++)
		if (jvm_flag_number(&run->flags, unlocks[i]) == 1 ||
		    (i == 0 && is_experimental(run)))
			strbuf_join(&text, " ", "-XX:+%s", unlocks[i]);
	/* ParNew over the serial old generation is chosen by its own flag. */
	if (run->collector != COLLECTOR_SERIAL || jvm_flag_number(line, "UseParNewGC") != 1)
		strbuf_join(&text, " ", "-XX:+%s", collector_flag(run->collector));
	return finish_text(&text, line);
}
