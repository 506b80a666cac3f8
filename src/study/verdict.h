/* How a run did, and how far its figures can be taken. */
#ifndef GCSIFT_STUDY_VERDICT_H
#define GCSIFT_STUDY_VERDICT_H

#include "analysis/diagnosis.h"

/* From best to worst. */
enum verdict {
	VERDICT_HEALTHY,
	VERDICT_UNSURE, /* nothing was found, but the log is too thin or partly unread */
	VERDICT_WARNING,
	VERDICT_CRITICAL,
	VERDICT_COUNT
};

/* "healthy", "unsure", "warning", "critical". */
extern const char *const verdict_names[VERDICT_COUNT];

enum verdict verdict_of(const struct diagnosis *diagnosis);
/* Why a lack of findings proves little, or NULL. */
const char *unsure_reason(const struct diagnosis *diagnosis);
/* The root cause behind the worst finding; NULL when nothing is worse than info. */
const struct finding *verdict_finding(const struct diagnosis *diagnosis);

/* The finding that the log is too thin to judge, or NULL. */
const struct finding *thin_log_finding(const struct diagnosis *diagnosis);
/* The one that keeps a run with no problem from being healthy, or NULL. */
const struct finding *unsure_finding(const struct diagnosis *diagnosis);

/* Whether the figure describes pauses, and the log proves that there was none. */
bool lacks_pauses_for(const struct diagnosis *diagnosis, enum figure figure);
/* Whether the truth may lie below the figure. */
bool is_upper_bound(const struct diagnosis *diagnosis, enum figure figure);
/* As figure_words(), but "none" for the pauses of a run without any, and "<= " for a bound. */
struct short_text figure_reading(const struct diagnosis *diagnosis, enum figure figure);

#endif
