#include "chart/select.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "chart/catalogue.h"
#include "chart/thinning.h"

#include <stdio.h>
#include <string.h>

/* A picture takes 10 to 50 KB of the page. Past this many, only the main charts get one. */
#define MOST_PICTURES 48
/* A longer list needs the room of all pictures but those of the worst run. */
#define MOST_RUNS_BESIDE_PICTURES 100
/* Of all histories together. Each takes about 700 bytes of the page. */
#define MOST_HISTORY_RUNS 1000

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
	workload_free(kept[best]->workload);
	kept[best]->workload = NULL;
	for (shortlist->kept_count--; best < shortlist->kept_count; best++)
		kept[best] = kept[best + 1];
}

static void end_run(struct observer *observer, struct study *study)
{
	struct shortlist *shortlist = (struct shortlist *)observer;
	struct readings *readings[MOST_CHARTED_RUNS];

	timeline_observer().end(observer, study);
	shortlist->kept[shortlist->kept_count++] = study;
	if (shortlist->kept_count > MOST_CHARTED_RUNS)
		drop_the_best(shortlist);
	for (size_t i = 0; i < shortlist->kept_count; i++)
		readings[i] = &study_timeline(shortlist->kept[i])->readings;
	readings_thin_together(readings, shortlist->kept_count, MOST_TIMELINE_SIZE);
}

void shortlist_init(struct shortlist *shortlist)
{
	*shortlist = (struct shortlist){ timeline_observer() };
	shortlist->observer.end = end_run;
}

struct charts select_charts(const struct fleet *fleet)
{
	size_t columns = fleet->count > 2 ? OVERVIEW_COLUMNS / 2 : OVERVIEW_COLUMNS;
	size_t labels = (size_t)min_known((int64_t)fleet->histories.count, MOST_CHARTED_HISTORIES);
	struct charts charts = { 0 };

	for (size_t i = 0; i < labels; i++) {
		const struct history *history = &fleet->histories.items[i];

		charts_add(&charts, history_chart_specs,
			   (struct chart_source){ .columns = MOST_HISTORY_RUNS / labels,
						  history,
						  history->label,
						  short_text_of("label-%zu-", i + 1) });
	}
	for (size_t i = 0; i < fleet->count; i++) {
		const struct fleet_member *member = &fleet->members[i];
		struct chart_source source = { { member->study }, columns, NULL, member->name };
		size_t at = charts.count;

		if (fleet->count > 1)
			source.file_prefix = short_text_of("run-%zu-", member->index + 1);
		if (study_timeline(member->study))
			charts_add(&charts, run_chart_specs, source);
		for (; i > 0 && at < charts.count; at++)
			charts.items[at].is_only_live =
				fleet->count > MOST_RUNS_BESIDE_PICTURES ||
				(charts.count > MOST_PICTURES &&
				 charts.items[at].spec->shape != SHAPE_TALL);
	}
	return charts;
}

bool is_chart_name(const char *name)
{
	const struct chart_spec *spec = run_chart_specs;
	int skipped = 0;

	if (sscanf(name, "label-%*[0-9]-%n", &skipped) == 0 && skipped > 0)
		spec = history_chart_specs;
	sscanf(name, "run-%*[0-9]-%n", &skipped);
	while (spec->name && strcmp(name + skipped, spec->name) != 0)
		spec++;
	return spec->name;
}
