#include "chart/select.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "chart/history.h"
#include "chart/spec.h"

#define HISTORY_COLUMNS 1000 /* shared among them */
#define FEWEST_COLUMNS 80
/* A point takes up to 100 bytes of the page, and a run without charts about ten times that. */
#define MOST_POINTS 16000
#define POINTS_PER_RUN 10

/* The run that ended last is spared. */
static void drop_the_best(struct shortlist *shortlist)
{
	struct study **kept = shortlist->kept;
	size_t best = 0;

	for (size_t i = 1; i + 1 < shortlist->kept_count; i++)
		if (fleet_order(kept[i], kept[best]) >= 0)
			best = i;
	shortlist->observer.release(kept[best]->observed);
	kept[best]->observed = NULL;
	for (shortlist->kept_count--; best < shortlist->kept_count; best++)
		kept[best] = kept[best + 1];
}

static void end_run(struct observer *observer, struct study *study)
{
	struct shortlist *shortlist = (struct shortlist *)observer;

	shortlist->kept[shortlist->kept_count++] = study;
	if (shortlist->kept_count > MOST_CHARTED_RUNS)
		drop_the_best(shortlist);
}

void shortlist_init(struct shortlist *shortlist)
{
	*shortlist = (struct shortlist){ timeline_observer() };
	shortlist->observer.end = end_run;
}

static void claim(struct charts *charts, size_t from, const void *owner, const char *subject,
		  struct short_text file_prefix)
{
	for (; from < charts->count; from++) {
		charts->items[from]->owner = owner;
		charts->items[from]->subject = subject;
		charts->items[from]->file_prefix = file_prefix;
	}
}

static struct charts charts_at(const struct fleet *fleet, int64_t columns)
{
	int64_t histories = min_known((int64_t)fleet->histories.count, MOST_CHARTED_HISTORIES);
	size_t history_columns = (size_t)(HISTORY_COLUMNS / max_known(histories, 3));
	struct charts charts = { 0 };

	for (size_t i = 0; i < (size_t)histories; i++) {
		const struct history *history = &fleet->histories.items[i];
		size_t from = charts.count;

		add_history_charts(&charts, history, history_columns);
		claim(&charts, from, history, history->label, short_text_of("label-%zu-", i + 1));
	}
	for (size_t i = 0; i < fleet->count; i++) {
		const struct fleet_member *member = &fleet->members[i];
		size_t from = charts.count;

		if (study_timeline(member->study))
			add_charts(&charts, run_chart_specs,
				   &(struct chart_source){ { member->study }, columns });
		claim(&charts, from, member->study, member->name,
		      fleet->count > 1 ? short_text_of("run-%zu-", member->index + 1)
				       : (struct short_text){ "" });
	}
	return charts;
}

static size_t count_points(const struct charts *charts)
{
	size_t count = 0;

	for (size_t i = 0; i < charts->count; i++)
		for (size_t j = 0; j < charts->items[i]->series.count; j++)
			count += charts->items[i]->series.items[j].count;
	return count;
}

struct charts select_charts(const struct fleet *fleet)
{
	for (int64_t columns = BUCKET_COUNT;; columns /= 2) {
		struct charts charts = charts_at(fleet, columns);

		if (columns <= FEWEST_COLUMNS ||
		    count_points(&charts) + POINTS_PER_RUN * fleet->count <= MOST_POINTS)
			return charts;
		charts_release(&charts);
	}
}
