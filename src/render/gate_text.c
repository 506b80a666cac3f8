#include "render/gate_output.h"
#include "render/summary_output.h"
#include "study/phrases.h"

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

static void print_run(const struct checked_run *run, struct terminal *terminal)
{
	int column = detail_column(run);

	print_run_title(run->study, run->name, terminal);
	for (size_t i = 0; i < run->count; i++) {
		const struct check *check = &run->items[i];
		bool passed = check->status == CHECK_PASSED;

		terminal_tab(terminal, 2);
		terminal_put(terminal, passed ? STYLE_GOOD : STYLE_BAD, passed ? "ok" : "FAIL");
		terminal_tab(terminal, NAME_COLUMN);
		terminal_put(terminal, STYLE_PLAIN, "%s", check->name);
		terminal_paragraph(terminal, column, STYLE_PLAIN, "%s", check->detail);
	}
	terminal_end_line(terminal);
}

void gate_print(const struct gate *gate, struct terminal *terminal)
{
	const size_t *counts = gate->status_counts;
	bool passed = gate_passed(gate);

	for (size_t i = 0; i < gate->run_count; i++)
		print_run(&gate->runs[i], terminal);
	terminal_put(terminal, passed ? STYLE_GOOD : STYLE_BAD, passed ? "PASSED" : "FAILED");
	terminal_put(terminal, STYLE_PLAIN, ": %zu of %zu check%s held", counts[CHECK_PASSED],
		     gate->check_count, plural(gate->check_count));
	if (counts[CHECK_BROKEN] > 0)
		terminal_put(terminal, STYLE_PLAIN, ", %zu broken", counts[CHECK_BROKEN]);
	if (counts[CHECK_UNPROVEN] > 0)
		terminal_put(terminal, STYLE_PLAIN, ", %zu that the log cannot prove",
			     counts[CHECK_UNPROVEN]);
	terminal_put(terminal, STYLE_PLAIN, ".");
	terminal_end_line(terminal);
}
