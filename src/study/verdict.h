/* What every report says first: how the run did, in a sentence and six figures. */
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

/* "healthy", "unsure", "warning", "critical"; and the same with a capital. */
extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const verdict_titles[VERDICT_COUNT];

enum verdict verdict_of(const struct diagnosis *diagnosis);
/* The root cause behind the worst finding; NULL when nothing is worse than info. */
const struct finding *verdict_finding(const struct diagnosis *diagnosis);
/* To follow the title. May hold text from the log. The caller frees it. */
char *verdict_sentence(const struct diagnosis *diagnosis);

struct key_figure {
	enum figure figure;
	const char *title; /* at most 13 characters */
};

#define KEY_FIGURE_COUNT 6
extern const struct key_figure key_figures[KEY_FIGURE_COUNT];

/* The finding that the log is too thin to judge, or NULL. */
const struct finding *thin_log_finding(const struct diagnosis *diagnosis);

/* Whether the figure describes pauses, and the log proves that there was none. */
bool lacks_pauses_for(const struct diagnosis *diagnosis, enum figure figure);
/* Whether the truth may lie below the figure. */
bool is_upper_bound(const struct diagnosis *diagnosis, enum figure figure);
/* As figure_words(), but "none" for the pauses of a run without any, and "<= " for a bound. */
struct short_text figure_reading(const struct diagnosis *diagnosis, enum figure figure);

#endif
