#include "render/gate_output.h"
#include "render/template.h"
#include "render/view/run.h"
#include "study/phrases.h"

/* As in check.txt. */
#define NAME_COLUMN 8
#define LAST_DETAIL_COLUMN 42

static int detail_column(const struct checked_run *run)
{
	int column = 0;

	for (size_t i = 0; i < run->count; i++) {
		int needed = NAME_COLUMN + terminal_width_of(run->items[i].name) + 2;

		if (needed > column)
			column = needed;
	}
	return column < LAST_DETAIL_COLUMN ? column : LAST_DETAIL_COLUMN;
}

static void put_run(json_t *view, const struct checked_run *run)
{
	view_put(view, "name", run->name);
	view_give(view, "description", run_description(run->study));
	view_number(view, "column", detail_column(run));
	for (size_t i = 0; i < run->count; i++) {
		json_t *row = view_add(view, "checks");

		view_flag(row, "passed", run->items[i].status == CHECK_PASSED);
		view_put(row, "name", run->items[i].name);
		view_put(row, "detail", run->items[i].detail);
	}
}

void gate_print(const struct gate *gate, struct terminal *terminal)
{
	const size_t *counts = gate->status_counts;
	json_t *view = json_object();

	for (size_t i = 0; i < gate->run_count; i++)
		put_run(view_add(view, "runs"), &gate->runs[i]);
	view_flag(view, "passed", gate_passed(gate));
	view_putf(view, "held", "%zu of %zu check%s", counts[CHECK_PASSED], gate->check_count,
		  plural(gate->check_count));
	if (counts[CHECK_BROKEN] > 0)
		view_number(view, "broken", (int64_t)counts[CHECK_BROKEN]);
	if (counts[CHECK_UNPROVEN] > 0)
		view_number(view, "unproven", (int64_t)counts[CHECK_UNPROVEN]);
	text_fill("{{>check.txt}}", view, terminal);
}
