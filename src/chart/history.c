/* Fills the charts of key figures across the runs of one label. */
#include "base/date.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "chart/catalogue.h"
#include "study/phrases.h"

/* Dates, unless half the runs have none or all have the same. Says so if that leaves runs out. */
static struct axis axis_of(const struct history *history, struct strbuf *note)
{
	int64_t first_ns = UNKNOWN, last_ns = UNKNOWN;
	size_t undated = 0;

	for (size_t i = 0; i < history->count; i++) {
		first_ns = min_known(first_ns, member_date_ns(history->items[i]));
		last_ns = max_known(last_ns, member_date_ns(history->items[i]));
		undated += !known(member_date_ns(history->items[i]));
	}
	if (2 * undated >= history->count || first_ns == last_ns)
		return (struct axis){ MEASURE_ORDINAL, 0.75 * NS_PER_S,
				      ((double)history->count + 0.25) * NS_PER_S,
				      .title = { "Runs, oldest first" } };
	if (undated > 0)
		strbuf_join(note, " ",
			    "Left out for want of a date: %zu run%s; ingest with --started-at.",
			    undated, plural((double)undated));
	return (struct axis){ MEASURE_DATE, 0, (double)(last_ns - first_ns), .origin_ns = first_ns,
			      short_text_of("Start in UTC, from %.16s", date_text(first_ns).text) };
}

static void add_runs(struct chart *chart, struct chart_series *series,
		     const struct history *history)
{
	double scale = chart->spec->measure == MEASURE_NS ? NS_PER_MS : 1;

	for (size_t i = 0; i < history->count; i++) {
		const struct fleet_member *member = history->items[i];
		double value = member->study->diagnosis->figures[series->spec->figure] * scale;
		double x = chart->x.measure == MEASURE_DATE
				   ? to_double(minus(member_date_ns(member), chart->x.origin_ns))
				   : (double)(i + 1) * NS_PER_S;

		if (isnan(value + x))
			continue;
		series_add_point(series, x, x, value)->heading =
			known(member_date_ns(member))
				? xasprintf("%s, %s", member->name,
					    date_to_the_second(member_date_ns(member)).text)
				: xstrdup(member->name);
	}
}

void fill_history(struct chart *chart)
{
	struct history shown = *chart->source.history;
	struct strbuf note = { 0 };

	if (shown.count > chart->source.columns) {
		shown.items += shown.count - chart->source.columns;
		shown.count = chart->source.columns;
		strbuf_addf(&note, "These are the last %s runs.",
			    human_count((double)shown.count).text);
	}
	chart->x = axis_of(&shown, &note);
	chart->note = note.text;
	for (size_t i = 0; i < chart->series.count; i++)
		add_runs(chart, &chart->series.items[i], &shown);
}
