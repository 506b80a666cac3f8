#include "model/jvm_flags.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/span.h"
#include "base/stats.h"

#include <stdlib.h>

static const struct {
	const char *prefix, *name;
} short_forms[] = {
	{ "-Xms", "InitialHeapSize" },
	{ "-Xmx", "MaxHeapSize" },
	{ "-Xmn", "NewSize" },
	{ "-Xmn", "MaxNewSize" },
	{ "-Xminf", "MinHeapFreeRatio" },
	{ "-Xmaxf", "MaxHeapFreeRatio" },
	{ "-Xnoclassgc", "ClassUnloading" },
};

static char *copy_of(struct span text)
{
	return xstrndup(text.at, span_length(text));
}

static void add(struct jvm_flags *flags, struct span word, struct span name, struct span value)
{
	*APPEND(flags) = (struct jvm_flag){ copy_of(word), copy_of(name), copy_of(value) };
}

static void add_word(struct jvm_flags *flags, struct span word)
{
	struct span rest = word;
	const char *equals = span_find(word, "=");

	if (span_take(&rest, "-XX:+") || span_take(&rest, "-XX:-"))
		add(flags, word, rest, (struct span){ rest.at - 1, rest.at });
	else if (equals && span_take(&rest, "-XX:"))
		add(flags, word, (struct span){ rest.at, equals },
		    (struct span){ equals + 1, word.end });
	for (size_t i = 0; i < COUNT_OF(short_forms); i++) {
		rest = word;
		if (span_take(&rest, short_forms[i].prefix))
			add(flags, word, span_of(short_forms[i].name), rest);
	}
}

void jvm_flags_add(struct jvm_flags *flags, const char *text)
{
	static const char blanks[] = " \t\r\n";

	while (*(text += strspn(text, blanks))) {
		struct span word = { text, text + strcspn(text, blanks) };

		add_word(flags, word);
		text = word.end;
	}
}

struct short_text flag_size(double bytes)
{
	double size = ceil(bytes / KB);
	const char *unit = "kmg";

	for (; unit[1] && size > 0 && fmod(size, KB) == 0; unit++)
		size /= KB;
	return short_text_of("%.0f%c", size, *unit);
}

void jvm_flags_addf(struct jvm_flags *flags, const char *format, ...)
{
	char *word = FORMAT_ARGUMENTS(format);

	jvm_flags_add(flags, word);
	free(word);
}

void jvm_flags_add_size(struct jvm_flags *flags, const char *start, double bytes)
{
	if (!isnan(bytes))
		jvm_flags_addf(flags, "%s%s", start, flag_size(bytes).text);
}

void jvm_flags_fix_heap(struct jvm_flags *flags, double bytes)
{
	jvm_flags_addf(flags, "-Xms%s -Xmx%s", flag_size(bytes).text, flag_size(bytes).text);
}

void jvm_flags_release(struct jvm_flags *flags)
{
	for (size_t i = 0; i < flags->count; i++) {
		free(flags->items[i].word);
		free(flags->items[i].name);
		free(flags->items[i].value);
	}
	free(flags->items);
	*flags = (struct jvm_flags){ 0 };
}

const struct jvm_flag *jvm_flag_find(const struct jvm_flags *flags, const char *name)
{
	for (size_t i = flags->count; i-- > 0;)
		if (strcmp(flags->items[i].name, name) == 0)
			return &flags->items[i];
	return NULL;
}

int64_t jvm_flag_number(const struct jvm_flags *flags, const char *name)
{
	const struct jvm_flag *flag = jvm_flag_find(flags, name);
	int64_t number;

	if (!flag)
		return UNKNOWN;
	if (strcmp(flag->value, "+") == 0 || strcmp(flag->value, "-") == 0)
		return flag->value[0] == '+';
	return parse_size(flag->value, &number) ? number : UNKNOWN;
}

double jvm_flag_real(const struct jvm_flags *flags, const char *name)
{
	return to_double(jvm_flag_number(flags, name));
}
