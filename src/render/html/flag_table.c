#include "render/html/flag_table.h"

#include "base/memory.h"
#include "model/jvm_flags.h"
#include "render/view/view.h"

#include <string.h>

static const char *value_of(const struct jvm_flag *flag)
{
	if (!flag)
		return NULL;
	return strcmp(flag->value, "+") == 0   ? "on"
	       : strcmp(flag->value, "-") == 0 ? "off"
					       : flag->value;
}

static void add_row(json_t *view, const struct jvm_flag *now, const struct jvm_flag *next)
{
	const struct jvm_flag *flag = next ? next : now;
	json_t *row = view_add(view, "rows");

	view_give(row, "flag",
		  strncmp(flag->word, "-XX:", strlen("-XX:")) == 0
			  ? xstrdup(flag->name)
			  : xstrndup(flag->word, strlen(flag->word) - strlen(flag->value)));
	view_put(row, "now", value_of(now));
	view_put(row, "next", value_of(next));
}

/* -Xmn stands for two flags. */
static bool repeats_word(const struct jvm_flags *flags, size_t nth)
{
	return nth > 0 && strcmp(flags->items[nth].word, flags->items[nth - 1].word) == 0;
}

static void add_flags(struct jvm_flags *flags, json_t *view, const char *key)
{
	const char *text = json_string_value(json_object_get(view, key));

	jvm_flags_add(flags, text ? text : "");
}

static void put_rows(json_t *view)
{
	const char *action = json_string_value(json_object_get(view, "action"));
	struct jvm_flags now = { 0 }, next = { 0 };

	add_flags(action && strcmp(action, "Remove") == 0 ? &now : &next, view, "flags");
	add_flags(&now, view, "present");
	for (size_t i = 0; i < next.count; i++)
		if (!repeats_word(&next, i))
			add_row(view, jvm_flag_find(&now, next.items[i].name), &next.items[i]);
	for (size_t i = 0; i < now.count; i++)
		if (!repeats_word(&now, i) && !jvm_flag_find(&next, now.items[i].name))
			add_row(view, &now.items[i], NULL);
	jvm_flags_release(&now);
	jvm_flags_release(&next);
}

void put_flag_tables(json_t *advice)
{
	json_t *recommendations = json_object_get(advice, "recommendations");
	json_t *lines = json_object_get(advice, "flag_lines");

	json_object_set(advice, "first_line", json_array_get(lines, 0));
	json_object_set(advice, "second_line", json_array_get(lines, 1));
	for (size_t i = 0; i < json_array_size(recommendations); i++)
		put_rows(json_array_get(recommendations, i));
}
