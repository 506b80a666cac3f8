#include "render/summary_text.h"

#include "base/memory.h"
#include "study/phrases.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_RUNS_IN_FULL 3
#define MOST_PLACES 5
#define BODY_COLUMN 12
#define NS_PER_DAY (86400 * NS_PER_S)

enum style severity_style(enum severity severity)
{
	static const enum style styles[] = { STYLE_PLAIN, STYLE_WARNING, STYLE_BAD };

	return styles[severity];
}

enum style verdict_style(enum verdict verdict)
{
	static const enum style styles[] = { STYLE_GOOD, STYLE_WARNING, STYLE_WARNING, STYLE_BAD };

	return styles[verdict];
}

void print_run_title(const struct study *study, const char *name, struct terminal *terminal)
{
	char *description = run_description(study);

	terminal_put(terminal, STYLE_PLAIN, "%s: ", name);
	terminal_put_together(terminal, STYLE_PLAIN, description);
	terminal_end_line(terminal);
	free(description);
}

void put_bracketed(char *text, struct terminal *terminal)
{
	char *bracketed = text && *text ? xasprintf(" (%s)", text) : NULL;

	if (bracketed)
		terminal_put_together(terminal, STYLE_FAINT, bracketed);
	free(bracketed);
	free(text);
}

static bool is_only_file(const struct study *study, const char *file)
{
	const char *first = study->run.first_file, *last = study->diagnosis->last.file;

	return file && first && last && strcmp(file, first) == 0 && strcmp(file, last) == 0;
}

void put_place(const struct study *study, const struct citation *citation,
	       struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	struct citation when = *citation;
	struct strbuf place = { 0 };
	char *time;

	if (is_only_file(study, citation->file))
		strbuf_addf(&place, "line %" PRId64, citation->line);
	else if (citation->file)
		place.text = line_text(&study->run, citation);
	when.file = NULL;
	time = place_text(&study->run, &when);
	if (known(when.wall_ns) &&
	    diagnosis->first.wall_ns / NS_PER_DAY == diagnosis->last.wall_ns / NS_PER_DAY)
		strbuf_join(&place, ", ", "%s", strchrnul(time, ' ') + 1);
	else if (*time)
		strbuf_join(&place, ", ", "%s", time);
	free(time);
	put_bracketed(place.text, terminal);
}

static void print_verdict(const struct fleet_member *member, struct terminal *terminal)
{
	char *sentence = verdict_sentence(member->study->diagnosis);

	terminal_put(terminal, verdict_style(member->verdict),
		     "%s:", verdict_titles[member->verdict]);
	terminal_put(terminal, STYLE_BOLD, " %s", sentence);
	terminal_end_line(terminal);
	print_run_title(member->study, member->name, terminal);
	free(sentence);
}

static void print_key_figures(const struct diagnosis *diagnosis, struct terminal *terminal)
{
	static const int columns[KEY_FIGURE_COUNT] = { 2, 15, 27, 43, 54, 67 };

	terminal_end_line(terminal);
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
		terminal_tab(terminal, columns[i]);
		terminal_put(terminal, STYLE_FAINT, "%s", key_figures[i].title);
	}
	terminal_end_line(terminal);
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
		terminal_tab(terminal, columns[i]);
		terminal_put(terminal, STYLE_BOLD, "%s",
			     figure_reading(diagnosis, key_figures[i].figure).text);
	}
	terminal_end_line(terminal);
}

static void print_unread(const struct study *study, struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;

	for (size_t i = 0; i < diagnosis->unread.count && i < MOST_PLACES; i++) {
		const struct unread_line *line = &diagnosis->unread.items[i];
		char *place = line_text(&study->run, &line->citation);

		terminal_tab(terminal, 4);
		terminal_put(terminal, STYLE_PLAIN, "%s: ", place);
		terminal_put(terminal, STYLE_FAINT, "%s", line->text);
		terminal_end_line(terminal);
		free(place);
	}
}

static void print_gaps(const struct study *study, struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;

	for (size_t i = 0; i < diagnosis->gaps.count && i < MOST_PLACES; i++) {
		terminal_tab(terminal, 4);
		terminal_put(terminal, STYLE_PLAIN, "%s",
			     human_duration((double)diagnosis->gaps.items[i].duration_ns).text);
		put_place(study, &diagnosis->gaps.items[i].citation, terminal);
		terminal_end_line(terminal);
	}
}

static void print_blind_spots(const struct study *study, struct terminal *terminal)
{
	char *unread = unread_sentence(study), *gaps = gaps_sentence(study);

	if (unread || gaps)
		terminal_heading(terminal, "Incomplete");
	if (unread) {
		terminal_paragraph(terminal, 2, STYLE_WARNING, "%s", unread);
		print_unread(study, terminal);
	}
	if (gaps)
		terminal_paragraph(terminal, 2, STYLE_WARNING, "%s", gaps);
	if (study->diagnosis->gaps.count > 1)
		print_gaps(study, terminal);
	free(unread);
	free(gaps);
}

static void print_labelled(int margin, const char *label, enum style style, const char *text,
			   struct terminal *terminal)
{
	terminal_tab(terminal, margin);
	terminal_put(terminal, STYLE_BOLD, "%s", label);
	terminal_put(terminal, style, " %s", text);
	terminal_end_line(terminal);
}

/* A symptom is one short paragraph: its remedy is that of its cause. */
static void print_symptom(const struct study *study, const struct finding *finding,
			  struct terminal *terminal)
{
	terminal_tab(terminal, BODY_COLUMN);
	terminal_put(terminal, STYLE_PLAIN, "->");
	terminal_tab(terminal, BODY_COLUMN + 3);
	terminal_put(terminal, severity_style(finding->severity), "%s (%s):", finding->id,
		     severity_names[finding->severity]);
	terminal_put(terminal, STYLE_PLAIN, " %s",
		     finding->evidence ? finding->evidence : finding->message);
	put_place(study, &finding->citation, terminal);
	terminal_end_line(terminal);
}

static void print_root_cause(const struct run *run, const struct finding *finding,
			     struct terminal *terminal)
{
	terminal_tab(terminal, 2);
	terminal_put(terminal, severity_style(finding->severity), "%s",
		     severity_names[finding->severity]);
	terminal_tab(terminal, BODY_COLUMN);
	terminal_put(terminal, STYLE_BOLD, "%s:", finding->id);
	terminal_put(terminal, STYLE_PLAIN, " %s", finding->message);
	if (finding->evidence) {
		terminal_tab(terminal, BODY_COLUMN);
		terminal_put(terminal, STYLE_PLAIN, "%s", finding->evidence);
	}
	put_bracketed(place_text(run, &finding->citation), terminal);
	terminal_end_line(terminal);
	if (finding->remedy)
		print_labelled(BODY_COLUMN, "Remedy:", STYLE_PLAIN, finding->remedy, terminal);
}

static void print_findings(const struct study *study, struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;

	if (diagnosis->findings.count > 0)
		terminal_heading(terminal, "Findings");
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		if (finding->caused_by) {
			print_symptom(study, finding, terminal);
			continue;
		}
		if (i > 0)
			terminal_end_line(terminal);
		print_root_cause(&study->run, finding, terminal);
	}
}

static void print_recommendation(const struct recommendation *item, struct terminal *terminal)
{
	terminal_tab(terminal, 2);
	terminal_put(terminal, STYLE_PLAIN, "*");
	terminal_tab(terminal, 4);
	if (*item->flags) {
		terminal_put(terminal, STYLE_CODE, "%s", item->flags);
		if (item->present)
			terminal_put(terminal, STYLE_FAINT, " (now %s)", item->present);
		terminal_tab(terminal, 4);
	} else if (item->present) {
		terminal_put(terminal, STYLE_CODE, "Remove %s", item->present);
		terminal_tab(terminal, 4);
	}
	terminal_put(terminal, STYLE_PLAIN, "%s", item->reason);
	terminal_end_line(terminal);
	if (item->prediction)
		print_labelled(4, "Effect:", STYLE_PLAIN, item->prediction, terminal);
}

static void print_advice(const struct advice *advice, struct terminal *terminal)
{
	bool changes_flags = false;

	if (!advice)
		return;
	terminal_heading(terminal, "Advice");
	terminal_paragraph(terminal, 2, STYLE_PLAIN, "%s", advice->headline);
	for (size_t i = 0; i < advice->count; i++) {
		print_recommendation(&advice->items[i], terminal);
		changes_flags |= *advice->items[i].flags || advice->items[i].present;
	}
	if (changes_flags && advice->command_line)
		print_labelled(2, "Run with:", STYLE_CODE, advice->command_line, terminal);
}

static void print_run(const struct fleet_member *member, struct terminal *terminal)
{
	const struct study *study = member->study;

	print_verdict(member, terminal);
	print_key_figures(study->diagnosis, terminal);
	print_blind_spots(study, terminal);
	print_findings(study, terminal);
	print_pauses(study, terminal);
	print_figure_groups(study, terminal);
	print_advice(study->advice, terminal);
}

static void print_rule(struct terminal *terminal)
{
	char rule[TERMINAL_WIDTH + 1] = "";

	memset(rule, '-', TERMINAL_WIDTH);
	terminal_end_line(terminal);
	terminal_paragraph(terminal, 0, STYLE_FAINT, "%s", rule);
}

void summary_print(const struct studies *studies, bool every_run, struct terminal *terminal)
{
	struct fleet fleet;
	size_t in_full;

	fleet_init(&fleet, studies);
	in_full = every_run || fleet.count <= MOST_RUNS_IN_FULL ? fleet.count : 1;
	if (fleet.count > 1)
		print_fleet(&fleet, every_run, terminal);
	for (size_t i = 0; i < in_full; i++) {
		if (fleet.count > 1)
			print_rule(terminal);
		print_run(&fleet.members[i], terminal);
	}
	if (in_full < fleet.count) {
		terminal_end_line(terminal);
		terminal_paragraph(terminal, 0, STYLE_FAINT,
				   "That was the worst of %s runs; --all shows each in full.",
				   human_count(fleet.count).text);
	}
	fleet_release(&fleet);
}
