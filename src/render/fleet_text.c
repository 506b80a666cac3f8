/* The summary's overview of several runs. */
#include "base/memory.h"
#include "render/summary_text.h"
#include "study/phrases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_ROWS 20
#define MOST_HISTORIES 5
#define HISTORY_LENGTH 10
#define NAME_WIDTH 30
#define BAR_WIDTH 10

static const struct column {
	enum figure figure;
	const char *title;
	int width;
} columns[] = {
	{ FIGURE_THROUGHPUT_PCT, "Throughput", 11 },
	{ FIGURE_PAUSE_P99_MS, "p99", 10 },
	{ FIGURE_PAUSE_MAX_MS, "Longest", 10 },
	{ FIGURE_FULL_COUNT, "Full", 8 },
};

static size_t at_most(size_t count, size_t most, bool every_run)
{
	return every_run || count < most ? count : most;
}

static void print_rest(size_t shown, size_t count, struct terminal *terminal)
{
	if (shown < count)
		terminal_paragraph(terminal, 2, STYLE_FAINT, "and %s more, which --all lists",
				   human_count(count - shown).text);
}

/* The length of the folder that every name starts with, which a narrow column can do without. */
static size_t shared_folder_length(const struct fleet *fleet)
{
	const char *first = fleet->members[0].name;
	size_t length = strlen(first);

	for (size_t i = 1; i < fleet->count; i++)
		while (strncmp(first, fleet->members[i].name, length) != 0)
			length--;
	while (length > 0 && first[length - 1] != '/')
		length--;
	return length;
}

static void print_ranking(const struct fleet *fleet, bool every_run, struct terminal *terminal)
{
	size_t shown = at_most(fleet->count, MOST_ROWS, every_run);
	size_t skipped = shared_folder_length(fleet);

	terminal_end_line(terminal);
	terminal_cell(terminal, STYLE_BOLD, -(11 + NAME_WIDTH), "Runs, worst first");
	for (size_t j = 0; j < COUNT_OF(columns); j++)
		terminal_cell(terminal, STYLE_FAINT, columns[j].width, columns[j].title);
	terminal_end_line(terminal);
	for (size_t i = 0; i < shown; i++) {
		const struct fleet_member *member = &fleet->members[i];

		terminal_tab(terminal, 2);
		terminal_cell(terminal, verdict_style(member->verdict), -9,
			      verdict_names[member->verdict]);
		terminal_cell(terminal, STYLE_PLAIN, -NAME_WIDTH, member->name + skipped);
		for (size_t j = 0; j < COUNT_OF(columns); j++)
			terminal_cell(
				terminal, STYLE_PLAIN, columns[j].width,
				figure_reading(member->study->diagnosis, columns[j].figure).text);
		terminal_end_line(terminal);
	}
	print_rest(shown, fleet->count, terminal);
}

/* One paragraph for each run. */
static void print_outliers(const struct fleet *fleet, bool every_run, struct terminal *terminal)
{
	const struct outlier *outliers = fleet->outliers.items;
	size_t count = fleet->outliers.count, runs = 0, skipped = shared_folder_length(fleet);

	if (count > 0)
		terminal_heading(terminal, "Outliers");
	for (size_t i = 0; i < count; i++) {
		bool is_new_run = i == 0 || outliers[i].member != outliers[i - 1].member;

		runs += is_new_run;
		if (at_most(runs, MOST_ROWS / 2, every_run) < runs)
			continue;
		if (is_new_run)
			terminal_paragraph(terminal, 2, STYLE_WARNING, "%s",
					   outliers[i].member->name + skipped);
		terminal_paragraph(terminal, 4, STYLE_PLAIN, "%s", outliers[i].phrase);
	}
	print_rest(at_most(runs, MOST_ROWS / 2, every_run), runs, terminal);
}

/* Runs whose rows say "healthy" or "critical" may still rest on an incomplete log. */
static void print_incomplete(const struct fleet *fleet, bool every_run, struct terminal *terminal)
{
	size_t runs = 0, skipped = shared_folder_length(fleet);

	for (size_t i = 0; i < fleet->count; i++) {
		const struct study *study = fleet->members[i].study;
		char *unread = unread_sentence(study), *gaps = gaps_sentence(study);

		if ((unread || gaps) && runs++ == 0)
			terminal_heading(terminal, "Incomplete");
		if ((unread || gaps) && at_most(runs, MOST_ROWS / 2, every_run) == runs)
			terminal_paragraph(terminal, 2, STYLE_PLAIN, "%s: %s%s%s",
					   fleet->members[i].name + skipped, unread ? unread : "",
					   unread && gaps ? " " : "", gaps ? gaps : "");
		free(unread);
		free(gaps);
	}
	print_rest(at_most(runs, MOST_ROWS / 2, every_run), runs, terminal);
}

static double figure_of(const struct fleet_member *member, enum figure figure)
{
	return member->study->diagnosis->figures[figure];
}

static void print_history_row(const struct fleet_member *member, double most_lost, double most_p99,
			      struct terminal *terminal)
{
	const struct study *study = member->study;
	double lost = 100 - figure_of(member, FIGURE_THROUGHPUT_PCT);
	struct short_text id;

	snprintf(id.text, sizeof id.text, "run %lld", (long long)study->run.id);
	terminal_tab(terminal, 2);
	terminal_cell(terminal, STYLE_PLAIN, -11, id.text);
	terminal_cell(terminal, STYLE_PLAIN, -20,
		      known(study->diagnosis->first.wall_ns)
			      ? date_to_the_second(study->diagnosis->first.wall_ns).text
			      : "no date");
	terminal_cell(terminal, STYLE_PLAIN, 11, figure_words(FIGURE_THROUGHPUT_PCT, lost).text);
	terminal_put(terminal, STYLE_PLAIN, " ");
	terminal_bar(terminal, STYLE_CODE, BAR_WIDTH, lost / most_lost);
	terminal_cell(terminal, STYLE_PLAIN, 12,
		      figure_reading(study->diagnosis, FIGURE_PAUSE_P99_MS).text);
	terminal_put(terminal, STYLE_PLAIN, " ");
	terminal_bar(terminal, STYLE_CODE, BAR_WIDTH,
		     figure_of(member, FIGURE_PAUSE_P99_MS) / most_p99);
	terminal_end_line(terminal);
}

static void print_history(const struct history *history, bool every_run, struct terminal *terminal)
{
	size_t first = history->count - at_most(history->count, HISTORY_LENGTH, every_run);
	double most_lost = 0, most_p99 = 0;

	for (size_t i = first; i < history->count; i++) {
		most_lost =
			fmax(most_lost, 100 - figure_of(history->items[i], FIGURE_THROUGHPUT_PCT));
		most_p99 = fmax(most_p99, figure_of(history->items[i], FIGURE_PAUSE_P99_MS));
	}
	terminal_end_line(terminal);
	terminal_put(terminal, STYLE_BOLD, "History of ");
	terminal_cell(terminal, STYLE_BOLD, -22, history->label);
	terminal_cell(terminal, STYLE_FAINT, 11, "In pauses");
	terminal_cell(terminal, STYLE_FAINT, 13 + BAR_WIDTH, "Pause p99");
	terminal_end_line(terminal);
	if (first > 0)
		terminal_paragraph(terminal, 2, STYLE_FAINT, "after %s earlier run%s",
				   human_count(first).text, plural(first));
	for (size_t i = first; i < history->count; i++)
		print_history_row(history->items[i], most_lost, most_p99, terminal);
}

void print_fleet(const struct fleet *fleet, bool every_run, struct terminal *terminal)
{
	size_t histories = at_most(fleet->histories.count, MOST_HISTORIES, every_run);
	char *sentence = fleet_sentence(fleet);

	terminal_paragraph(terminal, 0, verdict_style(fleet->members[0].verdict), "%s", sentence);
	free(sentence);
	print_ranking(fleet, every_run, terminal);
	print_outliers(fleet, every_run, terminal);
	print_incomplete(fleet, every_run, terminal);
	for (size_t i = 0; i < histories; i++)
		print_history(&fleet->histories.items[i], every_run, terminal);
	if (histories < fleet->histories.count)
		terminal_heading(terminal, "Other labels");
	print_rest(histories, fleet->histories.count, terminal);
}
