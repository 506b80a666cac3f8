#include "chart/shortlist.h"

#include "chart/timeline.h"
#include "study/fleet.h"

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
