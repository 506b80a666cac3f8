/* The view of an advice. */
#include "base/memory.h"
#include "render/view/run.h"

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

/* A row for each flag, with its value `now` and `next`. */
static void put_rows(json_t *view, const struct recommendation *item)
{
	struct jvm_flags now = { 0 }, next = { 0 };

	jvm_flags_add(&next, item->flags);
	jvm_flags_add(&now, item->present ? item->present : "");
	for (size_t i = 0; i < next.count; i++)
		if (!repeats_word(&next, i))
			add_row(view, jvm_flag_find(&now, next.items[i].name), &next.items[i]);
	for (size_t i = 0; i < now.count; i++)
		if (!repeats_word(&now, i) && !jvm_flag_find(&next, now.items[i].name))
			add_row(view, &now.items[i], NULL);
	jvm_flags_release(&now);
	jvm_flags_release(&next);
}

static void add_flag_line(json_t *view, const char *label, const char *flags, bool is_complete)
{
	if (flags && *flags) {
		json_t *line = view_add(view, "flag_lines");

		view_put(line, "label", label);
		view_put(line, "flags", flags);
		view_flag(line, "is_complete", is_complete);
		view_flag(line, "is_first", json_array_size(view_list(view, "flag_lines")) == 1);
	}
}

/* Changes stand before remarks. */
static void put_recommendations(json_t *view, const struct advice *advice)
{
	size_t changes = 0;

	for (const struct recommendation *item = advice->items;
	     item < advice->items + advice->count; item++) {
		json_t *list =
			view_list(view, item->is_for_later ? "for_later" : "recommendations");
		const char *flags = *item->flags ? item->flags : item->present;
		json_t *row = json_object();

		view_put(row, "action", *item->flags ? "Set" : flags ? "Remove" : NULL);
		view_put(row, "flags", flags);
		view_put(row, "present", *item->flags ? item->present : NULL);
		view_put(row, "reason", item->reason);
		view_put(row, "answers", item->finding);
		view_put(row, "prediction", item->prediction);
		put_rows(row, item);
		json_array_insert_new(list, flags ? changes++ : json_array_size(list), row);
	}
	view_flag(view, "changes_flags", changes > 0);
}

void put_advice(json_t *run_view, const struct advice *advice)
{
	json_t *view = json_object();

	json_put(run_view, "advice", view);
	view_put(view, "headline", advice->headline);
	view_put(view, "changes", advice->changes);
	put_recommendations(view, advice);
	add_flag_line(view, "Add after the present flags", advice->changes, false);
	add_flag_line(view,
		      *advice->changes ? "Or use in place of the heap and collector flags"
				       : "All heap and collector flags",
		      advice->command_line, true);
	if (!advice->command_line && !*advice->changes)
		view_putf(view, "flags_note", "There is no complete line of flags: %s.",
			  advice->obstacle);
}
