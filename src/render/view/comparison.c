#include "render/view/comparison.h"

#include "base/short_text.h"
#include "base/stats.h"
#include "study/phrases.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The figures that make up the sentence. */
static const struct {
	enum figure figure;
	const char *title;
} mentions[] = {
	{ FIGURE_THROUGHPUT_PCT, "throughput" },  { FIGURE_PAUSE_P99_MS, "pause p99" },
	{ FIGURE_PAUSE_MAX_MS, "longest pause" }, { FIGURE_FULL_COUNT, "Full GCs" },
	{ FIGURE_STALL_COUNT, "stalls" },
};

static struct short_text change_words(const struct compared_figure *row)
{
	double base = row->values[SIDE_BASE], new = row->values[SIDE_NEW];

	if (row->trend == TREND_UNKNOWN || base == new)
		return (struct short_text){ "" };
	if (figure_table[row->figure].unit == UNIT_PCT)
		return short_text_of("%+.*f pt", (int)clamp(ceil(-log10(fabs(new - base))), 2, 6),
				     new - base);
	if (base == 0)
		return (struct short_text){ "from 0" };
	if (base > 0 && new >= 10 * base)
		return short_text_of("%sx", human_count(new / base).text);
	return short_text_of("%+.*f%%", fabs(row->change_pct) < 9.95, row->change_pct);
}

static struct short_text rate_words(enum figure figure, double rate)
{
	if (figure_table[figure].unit == UNIT_COUNT && rate > 0 && rate < 100)
		return short_text_of("%.3g", rate);
	return figure_words(figure, rate);
}

static const struct compared_figure *row_of(const struct comparison *comparison, enum figure figure)
{
	const struct compared_figure *row = comparison->figures.items;

	while (row->figure != figure)
		row++;
	return row;
}

/* How much a finding weighs on one side: an info as little as none. */
static enum severity weight(const struct finding *finding)
{
	return finding ? finding->severity : SEVERITY_INFO;
}

/* Adds "Worse: pause p99 (+31%), findings (memory-leak)." if there is anything to say. */
static void mention(const struct comparison *comparison, enum figure_trend trend,
		    struct strbuf *sentence)
{
	enum side heavier = trend == TREND_WORSE ? SIDE_NEW : SIDE_BASE;
	struct strbuf list = { 0 }, ids = { 0 };

	for (size_t i = 0; i < COUNT_OF(mentions); i++) {
		const struct compared_figure *row = row_of(comparison, mentions[i].figure);

		if (row->trend == trend)
			strbuf_join(&list, ", ", "%s (%s)", mentions[i].title,
				    change_words(row).text);
	}
	for (size_t i = 0; i < comparison->findings.count; i++) {
		const struct finding_change *change = &comparison->findings.items[i];

		if (!change->is_unknown &&
		    weight(change->findings[heavier]) > weight(change->findings[!heavier]))
			strbuf_join(&ids, ", ", "%s", change->id);
	}
	if (ids.text)
		strbuf_join(&list, ", ", "findings (%s)", ids.text);
	if (list.text)
		strbuf_join(sentence, " ", "%s: %s.", trend == TREND_WORSE ? "Worse" : "Better",
			    list.text);
	free(list.text);
	free(ids.text);
}

static bool is_thin(const struct comparison *comparison, enum side side)
{
	return thin_log_finding(comparison->studies[side]->diagnosis);
}

char *comparison_sentence(const struct comparison *comparison)
{
	struct strbuf sentence = { 0 };

	mention(comparison, TREND_WORSE, &sentence);
	mention(comparison, TREND_BETTER, &sentence);
	if (sentence.text && is_thin(comparison, SIDE_BASE) != is_thin(comparison, SIDE_NEW))
		strbuf_join(&sentence, " ", "The %s log is thinner, and may hide findings.",
			    is_thin(comparison, SIDE_BASE) ? "base" : "new");
	if (sentence.text)
		return sentence.text;
	if (row_of(comparison, FIGURE_THROUGHPUT_PCT)->trend == TREND_UNKNOWN ||
	    row_of(comparison, FIGURE_PAUSE_MAX_MS)->trend == TREND_UNKNOWN)
		return xstrdup("No clear difference, but key figures are unknown.");
	return xstrdup("About the same: time in pauses and the longest pauses are within 5%.");
}

static void put_figure(json_t *view, const struct comparison *comparison,
		       const struct compared_figure *row)
{
	bool is_judged = row->trend == TREND_BETTER || row->trend == TREND_WORSE;

	view_give(view, "title",
		  xasprintf("%s%s%s", figure_table[row->figure].title, row->per ? " per " : "",
			    row->per ? row->per : ""));
	for (enum side side = 0; side < SIDE_COUNT; side++)
		view_put(view, side_names[side],
			 row->per
				 ? rate_words(row->figure, row->values[side]).text
				 : figure_reading(comparison->studies[side]->diagnosis, row->figure)
					   .text);
	view_put(view, "change", change_words(row).text);
	view_put(view, "trend", is_judged ? trend_names[row->trend] : NULL);
}

static void put_flag(json_t *view, const struct comparison *comparison,
		     const struct flag_change *change)
{
	struct strbuf sizes = { 0 };

	view_put(view, "change",
		 !change->words[SIDE_BASE]  ? "added"
		 : !change->words[SIDE_NEW] ? "removed"
					    : "changed");
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const char *word = change->words[side];
		int64_t bytes =
			jvm_flag_number(&comparison->studies[side]->run.flags, change->name);

		view_put(view, side_names[side], word);
		/* The JVM prints its sizes in bytes, which nobody reads at a glance. */
		if (word && strstr(change->name, "Size") && bytes >= MB &&
		    isdigit((unsigned char)word[strlen(word) - 1]))
			strbuf_join(&sizes, " -> ", "%s", human_bytes(bytes).text);
	}
	view_give(view, "sizes", sizes.text);
}

static void put_finding_change(json_t *view, const struct comparison *comparison,
			       const struct finding_change *change)
{
	const struct finding *base = change->findings[SIDE_BASE], *new = change->findings[SIDE_NEW];
	enum side latest = new ? SIDE_NEW : SIDE_BASE;

	put_finding(view, comparison->studies[latest], change->findings[latest]);
	view_put(view, "fate", finding_fate(change));
	view_flag(view, "is_gone", !new && !change->is_unknown);
	if (change->is_unknown)
		view_put(view, "message", "The new log cannot rule it out.");
	if (base && new && base->severity != new->severity)
		view_put(view, "was", severity_names[base->severity]);
}

json_t *comparison_view(const struct comparison *comparison)
{
	json_t *view = json_object();

	view_give(view, "sentence", comparison_sentence(comparison));
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		char *name = run_name(&comparison->studies[side]->run);
		json_t *run = view_add(view, "sides");

		view_flag(run, "is_base", side == SIDE_BASE);
		put_run_heading(run, comparison->studies[side], name);
		free(name);
	}
	for (size_t i = 0; i < comparison->figures.count; i++) {
		const struct compared_figure *row = &comparison->figures.items[i];

		put_figure(view_add(view, row->notable ? "figures" : "other_figures"), comparison,
			   row);
	}
	if (comparison->lengths_differ)
		view_put(view, "figures_note",
			 "The runs differ in length, so totals are shown as rates.");
	for (size_t i = 0; i < comparison->flags.count; i++)
		put_flag(view_add(view, "flags"), comparison, &comparison->flags.items[i]);
	if (comparison->flags.count == 0)
		view_put(view, "flags_note",
			 comparison->flags_known ? "The same."
						 : "Not compared: the logs do not both show them.");
	for (size_t i = 0; i < comparison->findings.count; i++)
		put_finding_change(view_add(view, "findings"), comparison,
				   &comparison->findings.items[i]);
	if (comparison->findings.count == 0)
		view_put(view, "findings_note", "None in either run.");
	return view;
}
