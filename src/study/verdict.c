#include "study/verdict.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "findings/findings.h"

#include <math.h>

const char *const verdict_names[VERDICT_COUNT] = { "healthy", "unsure", "warning", "critical" };

static const struct finding *worst_finding(const struct diagnosis *diagnosis)
{
	const struct finding *worst = NULL;

	for (size_t i = 0; i < diagnosis->findings.count; i++)
		if (diagnosis->findings.items[i].severity >
		    (worst ? worst->severity : SEVERITY_INFO))
			worst = &diagnosis->findings.items[i];
	return worst;
}

const struct finding *verdict_finding(const struct diagnosis *diagnosis)
{
	const struct finding *finding = worst_finding(diagnosis);

	while (finding && finding->caused_by && finding > diagnosis->findings.items)
		finding--;
	return finding;
}

const struct finding *thin_log_finding(const struct diagnosis *diagnosis)
{
	return diagnosis_finding(diagnosis, FINDING_THIN_LOG);
}

static const struct finding *growth_finding(const struct diagnosis *diagnosis)
{
	static const enum finding_id ids[] = { FINDING_LIVE_SET_GROWTH, FINDING_OLD_GROWTH,
					       FINDING_LIVE_SET_UNKNOWN };
	const struct finding *growth = NULL;

	for (size_t i = 0; i < COUNT_OF(ids) && !growth; i++)
		growth = diagnosis_finding(diagnosis, ids[i]);
	return growth;
}

const struct finding *unsure_finding(const struct diagnosis *diagnosis)
{
	return growth_finding(diagnosis) ? growth_finding(diagnosis) : thin_log_finding(diagnosis);
}

const char *unsure_reason(const struct diagnosis *diagnosis)
{
	if (diagnosis->figures[FIGURE_UNREAD_LINES] > 0)
		return "some GC lines were not understood";
	if (diagnosis->dropped_lines > 0)
		return "-Xlog:async dropped lines of the log";
	if (growth_finding(diagnosis))
		return "memory use is growing, and the log cannot tell whether that is a leak";
	if (thin_log_finding(diagnosis))
		return "the log says too little for a full diagnosis";
	return NULL;
}

enum verdict verdict_of(const struct diagnosis *diagnosis)
{
	const struct finding *worst = worst_finding(diagnosis);

	if (worst)
		return worst->severity == SEVERITY_CRITICAL ? VERDICT_CRITICAL : VERDICT_WARNING;
	return unsure_reason(diagnosis) ? VERDICT_UNSURE : VERDICT_HEALTHY;
}

bool lacks_pauses_for(const struct diagnosis *diagnosis, enum figure figure)
{
	return (figure_table[figure].traits & TRAIT_OF_PAUSES) &&
	       isnan(diagnosis->figures[figure]) && diagnosis->figures[FIGURE_PAUSE_COUNT] == 0;
}

bool is_upper_bound(const struct diagnosis *diagnosis, enum figure figure)
{
	return figure == FIGURE_LIVE_SET_BYTES && !isnan(diagnosis->figures[figure]) &&
	       diagnosis->figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] == 1;
}

struct short_text figure_reading(const struct diagnosis *diagnosis, enum figure figure)
{
	if (lacks_pauses_for(diagnosis, figure))
		return (struct short_text){ "none" };
	return short_text_of("%s%.30s", is_upper_bound(diagnosis, figure) ? "<= " : "",
			     figure_words(figure, diagnosis->figures[figure]).text);
}
