/* Says why a chart is missing from a report. */
#include "chart/catalogue.h"
#include "study/phrases.h"

static bool is_met(const struct study *study, enum log_need need)
{
	const struct timeline *timeline = study_timeline(study);

	switch (need) {
	case NEED_CLOCK:
		return known(timeline->origin_ns);
	case NEED_PAUSES:
		return study->diagnosis->worst_pauses.count > 0;
	case NEED_DETAILS:
		return study->run.format != FORMAT_JSTAT &&
		       (timeline_has(timeline, SERIES_YOUNG_AFTER) ||
			timeline_has(timeline, SERIES_META_USED));
	default:
		return need == NEED_NOTHING;
	}
}

char *missing_chart_reason(const struct chart_spec *spec, const struct study *study)
{
	const double *figures = study->diagnosis->figures;
	enum log_need need = spec->need;
	struct strbuf flags = { 0 };

	if (!spec->expected_with || !may_have_trait(&study->run, *spec->expected_with))
		return NULL;
	if (figures[FIGURE_PAUSE_COUNT] == 0 &&
	    !timeline_has(study_timeline(study), SERIES_HEAP_AFTER) && need != NEED_SAFEPOINTS)
		return xstrdup("The log holds no collection");
	if (study->run.format == FORMAT_JSTAT && spec->fill == fill_rates)
		return xstrdup("Run jstat with -gc -t");
	if (study->run.format == FORMAT_JSTAT && spec->section == memory_section)
		return xstrdup("Run jstat with -gc");
	if (spec->fill == fill_rates && !is_met(study, NEED_CLOCK))
		strbuf_join(&flags, " ", "Log with %s", logging_flags_for(&study->run, NEED_CLOCK));
	if (!is_met(study, need))
		strbuf_join(&flags, " and ", "%s%s", flags.text ? "" : "Log with ",
			    logging_flags_for(&study->run, need));
	return flags.text ? flags.text : xstrdup("The log holds too few events that show it");
}
