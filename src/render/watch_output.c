#include "render/watch_output.h"

#include "render/summary_output.h"
#include "render/template.h"
#include "render/view/watch.h"
#include "study/phrases.h"

static void fill(const char *template, json_t *view, struct terminal *terminal)
{
	text_fill(template, view, terminal);
	json_decref(view);
}

void watch_print_screen(const struct studies *studies, struct terminal *terminal)
{
	fill("{{>watch.txt}}", watch_screen_view(studies, terminal->width), terminal);
}

void watch_print_lines(const struct studies *studies, bool ends_interval, int64_t wall_ns,
		       struct terminal *terminal)
{
	for (size_t i = 0; i < studies->count; i++) {
		json_t *view = watch_lines_view(studies->items[i], ends_interval);

		view_put(view, "time", date_to_the_second(wall_ns).text);
		fill("{{>watch_lines.txt}}", view, terminal);
	}
}

void watch_print_summary(const struct studies *studies, bool follows_lines,
			 struct terminal *terminal)
{
	if (follows_lines)
		terminal_end_line(terminal);
	summary_print(studies, false, terminal);
}
