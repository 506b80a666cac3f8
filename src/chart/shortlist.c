#include "chart/shortlist.h"

#include "study/fleet.h"

/* The run that ended last is spared. */
static void drop_the_best(struct shortlist *shortlist)
{
	struct study **kept = shortlist->kept;
	size_t best = 0;

	for (size_t i = 1; i + 1 < shortlist->kept_count; i++)
		if (fleet_order(kept[i], kept[best]) >= 0)
			best = i;
	timeline_free(kept[best]->timeline);
	kept[best]->timeline = NULL;
	for (shortlist->kept_count--; best < shortlist->kept_count; best++)
		kept[best] = kept[best + 1];
}

static int end_run(struct sink *sink, void *run, struct error *err)
{
	struct shortlist *shortlist = (struct shortlist *)sink;

	if (shortlist->end_study(sink, run, err) < 0)
		return -1;
	shortlist->kept[shortlist->kept_count++] = run;
	if (shortlist->kept_count > MOST_CHARTED_RUNS)
		drop_the_best(shortlist);
	return 0;
}

void shortlist_init(struct shortlist *shortlist)
{
	*shortlist = (struct shortlist){ 0 };
	studies_init(&shortlist->studies, STUDY_ADVICE | STUDY_TIMELINE);
	shortlist->end_study = shortlist->studies.sink.end_run;
	shortlist->studies.sink.end_run = end_run;
}
