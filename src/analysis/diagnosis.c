#include "analysis/diagnosis.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

const char *const severity_names[SEVERITY_COUNT] = { "info", "warning", "critical" };

const char *const course_names[COURSE_COUNT] = { NULL,	   "level",	      "swinging",
						 "rising", "leak-or-warm-up", "leak" };

struct diagnosis *diagnosis_new(void)
{
	static const struct citation nowhere = { UNKNOWN, UNKNOWN, UNKNOWN, NULL, UNKNOWN };
	struct diagnosis *diagnosis = xcalloc(1, sizeof *diagnosis);

	for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
		diagnosis->figures[figure] = NAN;
	for (size_t age = 0; age < MAX_AGE; age++)
		diagnosis->mean_age_bytes[age] = diagnosis->survival[age] = NAN;
	for (size_t window = 0; window < WINDOW_COUNT; window++)
		diagnosis->worst_windows[window] = nowhere;
	diagnosis->first = diagnosis->last = nowhere;
	diagnosis->busy_cpus = NAN;
	diagnosis->live_trend.from_ns = diagnosis->live_trend.from_bytes = UNKNOWN;
	diagnosis->live_trend.to_ns = diagnosis->live_trend.to_bytes = UNKNOWN;
	return diagnosis;
}

static void release_tallies(struct tallies *tallies)
{
	for (size_t i = 0; i < tallies->count; i++)
		free(tallies->items[i].name);
	free(tallies->items);
}

static void release_findings(struct diagnosis *diagnosis)
{
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		struct finding *finding = &diagnosis->findings.items[i];

		free(finding->message);
		free(finding->evidence);
		free(finding->remedy);
		free(finding->citation.file);
	}
	free(diagnosis->findings.items);
}

static void release_cited_lists(struct diagnosis *diagnosis)
{
	for (size_t i = 0; i < diagnosis->worst_pauses.count; i++) {
		free(diagnosis->worst_pauses.items[i].citation.file);
		free(diagnosis->worst_pauses.items[i].cause);
	}
	free(diagnosis->worst_pauses.items);
	for (size_t i = 0; i < diagnosis->unread.count; i++) {
		free(diagnosis->unread.items[i].citation.file);
		free(diagnosis->unread.items[i].text);
	}
	free(diagnosis->unread.items);
	free(diagnosis->cut_pause.citation.file);
	free(diagnosis->cut_pause.text);
	for (size_t i = 0; i < diagnosis->gaps.count; i++)
		free(diagnosis->gaps.items[i].citation.file);
	free(diagnosis->gaps.items);
	for (size_t i = 0; i < diagnosis->incidents.count; i++)
		free(diagnosis->incidents.items[i].citation.file);
	free(diagnosis->incidents.items);
}

void diagnosis_free(struct diagnosis *diagnosis)
{
	if (!diagnosis)
		return;
	release_findings(diagnosis);
	release_cited_lists(diagnosis);
	release_tallies(&diagnosis->by_kind);
	release_tallies(&diagnosis->by_cause);
	release_tallies(&diagnosis->by_phase);
	release_tallies(&diagnosis->by_cycle_step);
	release_tallies(&diagnosis->by_safepoint);
	for (size_t window = 0; window < WINDOW_COUNT; window++)
		free(diagnosis->worst_windows[window].file);
	free(diagnosis->first.file);
	free(diagnosis->last.file);
	free(diagnosis->histogram.items);
	free(diagnosis->percentiles.items);
	free(diagnosis);
}
