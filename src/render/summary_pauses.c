/* The summary's section on pauses: percentiles, histogram, and tables by kind and cause. */
#include "base/memory.h"

#include "base/short_text.h"
#include "render/summary_text.h"
#include "study/phrases.h"

#include <math.h>
#include <stdlib.h>

#define NAME_WIDTH 36
#define NUMBER_WIDTH 11
#define BAR_WIDTH 44
#define MOST_CAUSES 6

static void put_percentile(const struct diagnosis *diagnosis, const char *separator,
			   const struct key_figure *percentile, struct terminal *terminal)
{
	char *text = xasprintf(" %s %s", percentile->title,
			       figure_reading(diagnosis, percentile->figure).text);

	terminal_put(terminal, STYLE_PLAIN, "%s", separator);
	terminal_put_together(terminal, STYLE_PLAIN, text);
	free(text);
}

static void print_totals(const struct study *study, struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	static const struct key_figure percentiles[] = {
		{ FIGURE_PAUSE_P50_MS, "median" },
		{ FIGURE_PAUSE_P90_MS, "p90" },
		{ FIGURE_PAUSE_P99_MS, "p99" },
		{ FIGURE_PAUSE_P999_MS, "p99.9" },
	};

	terminal_tab(terminal, 2);
	terminal_put(terminal, STYLE_PLAIN, "%s, taking %s",
		     figure_reading(diagnosis, FIGURE_PAUSE_COUNT).text,
		     figure_reading(diagnosis, FIGURE_PAUSE_TOTAL_MS).text);
	if (study->run.format == FORMAT_JSTAT)
		terminal_put(terminal, STYLE_PLAIN, ", since the JVM started");
	/* Of fewer than a thousand pauses, the last percentile is simply the longest. */
	for (size_t i = 0;
	     i < COUNT_OF(percentiles) - (diagnosis->figures[FIGURE_PAUSE_COUNT] < 1000); i++)
		if (!isnan(diagnosis->figures[percentiles[i].figure]))
			put_percentile(diagnosis, i ? "," : ":", &percentiles[i], terminal);
	terminal_end_line(terminal);
}

static void print_longest(const struct study *study, struct terminal *terminal)
{
	const struct cited_pause *pause = study->diagnosis->worst_pauses.items;

	terminal_tab(terminal, 2);
	if (study->diagnosis->worst_pauses.count > 0) {
		terminal_put(terminal, STYLE_PLAIN, "Longest %s, %s",
			     human_duration(pause->duration_ns).text,
			     pause_kind_names[pause->kind]);
		if (pause->cause)
			terminal_put(terminal, STYLE_PLAIN, ", %s", pause->cause);
		put_place(study, &pause->citation, terminal);
	} else {
		char *reason = unknown_reason(study, FIGURE_PAUSE_MAX_MS);

		terminal_put(terminal, STYLE_FAINT, "Their lengths are unknown: %s", reason);
		free(reason);
	}
	terminal_end_line(terminal);
}

/* The bounds are round, so they need no decimals. */
static struct short_text bound_words(int64_t ns)
{
	bool in_seconds = ns >= NS_PER_S;

	return short_text_of("<= %g %s", (double)ns / (double)(in_seconds ? NS_PER_S : NS_PER_MS),
			     in_seconds ? "s" : "ms");
}

static void print_histogram(const struct diagnosis *diagnosis, struct terminal *terminal)
{
	const struct histogram_bin *bins = diagnosis->histogram.items;
	int64_t most = 0;

	for (size_t i = 0; i < diagnosis->histogram.count; i++)
		most = max_known(most, bins[i].count);
	for (size_t i = 0; i < diagnosis->histogram.count; i++) {
		terminal_cell(terminal, STYLE_PLAIN, 14, bound_words(bins[i].up_to_ns).text);
		terminal_cell(terminal, STYLE_PLAIN, NUMBER_WIDTH, human_count(bins[i].count).text);
		terminal_put(terminal, STYLE_PLAIN, "  ");
		terminal_bar(terminal, STYLE_CODE, BAR_WIDTH, (double)bins[i].count / (double)most);
		terminal_end_line(terminal);
	}
}

static void print_tally(const struct tally *tally, double all_ns, struct terminal *terminal)
{
	double share = 100 * (double)tally->total_ns / all_ns;
	struct short_text share_words = { "-" };

	if (known(tally->total_ns) && isfinite(share))
		snprintf(share_words.text, sizeof share_words.text, "%s%.0f%%",
			 share > 0 && share < 1 ? "<" : "", share > 0 ? fmax(share, 1) : 0);
	terminal_tab(terminal, 4);
	terminal_cell(terminal, STYLE_PLAIN, 2 - NAME_WIDTH, tally->name);
	terminal_cell(terminal, STYLE_PLAIN, NUMBER_WIDTH, human_count(tally->count).text);
	terminal_cell(terminal, STYLE_PLAIN, NUMBER_WIDTH + 2,
		      human_duration(tally->total_ns).text);
	terminal_cell(terminal, STYLE_PLAIN, 7, share_words.text);
	terminal_cell(terminal, STYLE_PLAIN, NUMBER_WIDTH, human_duration(tally->max_ns).text);
	terminal_end_line(terminal);
}

/* Past the most rows, the rest are added up in one. */
static void print_tallies(const struct tallies *tallies, size_t most, double all_ns,
			  struct terminal *terminal)
{
	size_t shown = tallies->count > most ? most - 1 : tallies->count;
	struct short_text name;
	struct tally rest = { name.text, .max_ns = UNKNOWN };

	for (size_t i = 0; i < shown; i++)
		print_tally(&tallies->items[i], all_ns, terminal);
	for (size_t i = shown; i < tallies->count; i++) {
		rest.count += tallies->items[i].count;
		rest.total_ns = plus(rest.total_ns, tallies->items[i].total_ns);
		rest.max_ns = max_known(rest.max_ns, tallies->items[i].max_ns);
	}
	snprintf(name.text, sizeof name.text, "%zu others", tallies->count - shown);
	if (shown < tallies->count)
		print_tally(&rest, all_ns, terminal);
}

static void print_tables(const struct diagnosis *diagnosis, struct terminal *terminal)
{
	double all_ns = diagnosis->figures[FIGURE_PAUSE_TOTAL_MS] * NS_PER_MS;

	if (diagnosis->by_kind.count == 0)
		return;
	terminal_end_line(terminal);
	terminal_tab(terminal, 2);
	terminal_cell(terminal, STYLE_FAINT, -NAME_WIDTH, "By kind");
	terminal_cell(terminal, STYLE_FAINT, NUMBER_WIDTH, "Count");
	terminal_cell(terminal, STYLE_FAINT, NUMBER_WIDTH + 2, "Total");
	terminal_cell(terminal, STYLE_FAINT, 7, "Share");
	terminal_cell(terminal, STYLE_FAINT, NUMBER_WIDTH, "Longest");
	terminal_end_line(terminal);
	print_tallies(&diagnosis->by_kind, PAUSE_KIND_COUNT, all_ns, terminal);
	if (diagnosis->by_cause.count > 0)
		terminal_paragraph(terminal, 2, STYLE_FAINT, "By cause");
	print_tallies(&diagnosis->by_cause, MOST_CAUSES, all_ns, terminal);
}

void print_pauses(const struct study *study, struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	double count = diagnosis->figures[FIGURE_PAUSE_COUNT];

	terminal_heading(terminal, "Pauses");
	if (count == 0) {
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "None.");
	} else if (isnan(count)) {
		char *reason = unknown_reason(study, FIGURE_PAUSE_COUNT);

		terminal_paragraph(terminal, 2, STYLE_PLAIN, "Unknown: %s", reason);
		free(reason);
	} else {
		print_totals(study, terminal);
		print_longest(study, terminal);
		print_histogram(diagnosis, terminal);
		print_tables(diagnosis, terminal);
	}
}
