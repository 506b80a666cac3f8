#include "findings/visibility.h"

#include "findings/rule.h"

#define BRIEF_SHARE 0.1 /* of the run that had the finding */

static const enum figure needed_figures[FINDING_COUNT] = {
#define ROW(constant, name, judge, figure, ...) [constant] = (figure),
#include "findings/table.h"
};

/* A run that does the same work faster is shorter too, but allocates as much. */
static bool is_brief(const double *figures, const double *earlier)
{
	return figures[FIGURE_OBSERVED_S] < BRIEF_SHARE * earlier[FIGURE_OBSERVED_S] &&
	       !(figures[FIGURE_ALLOCATED_BYTES] >= BRIEF_SHARE * earlier[FIGURE_ALLOCATED_BYTES]);
}

/* What a rule needs beyond that figure. */
static bool lacks_more(const struct run *run, const struct diagnosis *diagnosis,
		       const struct diagnosis *earlier, enum finding_id id)
{
	bool is_thin = diagnosis_finding(diagnosis, FINDING_THIN_LOG);

	switch (id) {
	/* The application prints these errors, and nothing proves that a log holds its output. */
	case FINDING_OVERSIZED_ALLOCATION:
	case FINDING_THREAD_LIMIT:
	case FINDING_MAPPING_FAILURE:
	case FINDING_HOST_OUT_OF_MEMORY:
	case FINDING_OUT_OF_MEMORY:
		return true;
	/* These take time to show. */
	case FINDING_MEMORY_LEAK:
	case FINDING_LIVE_SET_GROWTH:
	case FINDING_OLD_GROWTH:
	case FINDING_LIVE_SET_UNKNOWN:
	case FINDING_HEAP_TOO_SMALL:
	case FINDING_METASPACE_LEAK:
	case FINDING_METASPACE_LIMIT:
	case FINDING_PAUSE_CREEP:
	case FINDING_EXPLICIT_GC:
	case FINDING_PERIODIC_FULL_GC:
		return is_brief(diagnosis->figures, earlier->figures);
	case FINDING_HEAP_EXHAUSTED:
		return is_brief(diagnosis->figures, earlier->figures) ||
		       (is_thin && diagnosis->figures[FIGURE_FULL_COUNT] > 0);
	case FINDING_PREMATURE_PROMOTION:
	case FINDING_SURVIVOR_OVERFLOW:
		return !may_have_trait(run, TRAIT_SURVIVOR_SPACES);
	case FINDING_SMALL_INITIAL_HEAP:
	case FINDING_GCLOCKER:
		return is_thin;
	case FINDING_SLOW_PHASE:
		return diagnosis->by_phase.count == 0;
	default:
		return false;
	}
}

bool log_can_show(const struct run *run, const struct diagnosis *diagnosis,
		  const struct diagnosis *earlier, enum finding_id id)
{
	enum figure figure = needed_figures[id];
	const double *figures = diagnosis->figures;
	/* jstat's totals serve for these; every other rule looks at single collections. */
	bool needs_pauses = figure != FIGURE_THROUGHPUT_PCT && figure != FIGURE_FULL_COUNT;

	if (id == FINDING_THIN_LOG)
		return true;
	/* A climb that no old collection has tested may be that very leak. */
	if (figure == FIGURE_LIVE_SET_BYTES &&
	    (diagnosis_finding(diagnosis, FINDING_OLD_GROWTH) ||
	     diagnosis_finding(diagnosis, FINDING_LIVE_SET_UNKNOWN)))
		return false;
	return !lacks_more(run, diagnosis, earlier, id) && figure_applies(run, figure) &&
	       !isnan(figures[figure]) && figures[FIGURE_PAUSE_COUNT] >= REPEATED &&
	       !(needs_pauses && isnan(figures[FIGURE_PAUSE_MAX_MS]));
}
