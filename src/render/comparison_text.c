#include "render/comparison_output.h"
#include "render/summary_text.h"
#include "study/phrases.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define TITLE_WIDTH 36
#define VALUE_WIDTH 12
#define CHANGE_WIDTH 10

static const char *const side_titles[SIDE_COUNT] = { "Base", "New" };

static void print_sides(const struct comparison *comparison, struct terminal *terminal)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		char *name = run_name(&comparison->studies[side]->run);

		terminal_put(terminal, STYLE_BOLD, "%s", side_titles[side]);
		terminal_tab(terminal, 6);
		print_run_title(comparison->studies[side], name, terminal);
		free(name);
	}
}

static void print_figure(const struct compared_figure *row, struct terminal *terminal)
{
	bool is_judged = row->trend == TREND_BETTER || row->trend == TREND_WORSE;
	enum style style = !is_judged			? STYLE_PLAIN
			   : row->trend == TREND_BETTER ? STYLE_GOOD
							: STYLE_BAD;

	terminal_tab(terminal, 2);
	terminal_cell(terminal, STYLE_PLAIN, -TITLE_WIDTH, row->title);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		terminal_cell(terminal, STYLE_PLAIN, VALUE_WIDTH, row->words[side].text);
	terminal_cell(terminal, style, CHANGE_WIDTH, row->change.text);
	if (is_judged)
		terminal_put(terminal, style, "  %s", trend_names[row->trend]);
	terminal_end_line(terminal);
}

static void print_figures(const struct comparison *comparison, struct terminal *terminal)
{
	terminal_end_line(terminal);
	terminal_cell(terminal, STYLE_BOLD, -TITLE_WIDTH - 2, "Figures");
	for (enum side side = 0; side < SIDE_COUNT; side++)
		terminal_cell(terminal, STYLE_BOLD, VALUE_WIDTH, side_titles[side]);
	terminal_cell(terminal, STYLE_BOLD, CHANGE_WIDTH, "Change");
	terminal_end_line(terminal);
	for (size_t i = 0; i < comparison->figures.count; i++)
		if (comparison->figures.items[i].notable)
			print_figure(&comparison->figures.items[i], terminal);
	if (comparison->lengths_differ)
		terminal_paragraph(terminal, 2, STYLE_FAINT,
				   "The runs differ in length, so totals are shown as rates.");
}

/* The JVM prints its sizes in bytes, which nobody reads at a glance. */
static void put_sizes(const struct comparison *comparison, const struct flag_change *change,
		      struct terminal *terminal)
{
	struct strbuf sizes = { 0 };

	for (enum side side = 0; side < SIDE_COUNT && strstr(change->name, "Size"); side++) {
		const char *word = change->words[side];
		int64_t bytes =
			jvm_flag_number(&comparison->studies[side]->run.flags, change->name);

		if (word && bytes >= MB && isdigit((unsigned char)word[strlen(word) - 1]))
			strbuf_join(&sizes, " -> ", "%s", human_bytes(bytes).text);
	}
	put_bracketed(sizes.text, terminal);
}

static void print_flags(const struct comparison *comparison, struct terminal *terminal)
{
	terminal_heading(terminal, "Flags");
	if (comparison->flags.count == 0)
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "%s",
				   comparison->flags_known
					   ? "The same."
					   : "Not compared: the logs do not both show them.");
	for (size_t i = 0; i < comparison->flags.count; i++) {
		const char *const *words = comparison->flags.items[i].words;

		terminal_tab(terminal, 2);
		terminal_put(terminal, STYLE_PLAIN, "%s",
			     !words[SIDE_BASE]	? "added"
			     : !words[SIDE_NEW] ? "removed"
						: "changed");
		terminal_tab(terminal, 11);
		if (words[SIDE_BASE] && words[SIDE_NEW])
			terminal_put(terminal, STYLE_PLAIN, "%s -> ", words[SIDE_BASE]);
		terminal_put(terminal, STYLE_CODE, "%s", words[words[SIDE_NEW] != NULL]);
		put_sizes(comparison, &comparison->flags.items[i], terminal);
		terminal_end_line(terminal);
	}
}

static void print_finding(const struct finding_change *change, struct terminal *terminal)
{
	const struct finding *base = change->findings[SIDE_BASE], *new = change->findings[SIDE_NEW];
	const struct finding *latest = change->findings[new != NULL];

	terminal_tab(terminal, 2);
	terminal_put(terminal, new ? severity_style(new->severity) : STYLE_GOOD, "%s",
		     finding_fate(change));
	terminal_tab(terminal, 11);
	terminal_put(terminal, STYLE_BOLD, "%s", change->id);
	terminal_put(terminal, STYLE_PLAIN, " (%s", severity_names[latest->severity]);
	if (base && base->severity != latest->severity)
		terminal_put(terminal, STYLE_PLAIN, ", was %s", severity_names[base->severity]);
	terminal_put(terminal, STYLE_PLAIN, ")%s%s", new ? ": " : "", new ? new->message : "");
	terminal_end_line(terminal);
}

void comparison_print(const struct comparison *comparison, struct terminal *terminal)
{
	terminal_paragraph(terminal, 0, STYLE_BOLD, "%s", comparison->sentence);
	terminal_end_line(terminal);
	print_sides(comparison, terminal);
	print_figures(comparison, terminal);
	print_flags(comparison, terminal);
	terminal_heading(terminal, "Findings");
	if (comparison->findings.count == 0)
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "None in either run.");
	for (size_t i = 0; i < comparison->findings.count; i++)
		print_finding(&comparison->findings.items[i], terminal);
}
