/* Phrases that the gate, the charts and the views share. They may hold text from the log. The
 * caller frees them. */
#ifndef GCSIFT_STUDY_PHRASES_H
#define GCSIFT_STUDY_PHRASES_H

#include "base/strbuf.h"
#include "study/study.h"

/* "run 7 shop on web-3", from what the store knows of it, or else its first file. */
char *run_name(const struct run *run);
/*
 * "gc.log:412, 2026-03-01 14:06:42 UTC", or with the uptime, as far as that is known.
 * A file in the folder of the run's first file goes by its own name.
 */
char *place_text(const struct run *run, const struct citation *citation);
/* Its two halves. */
char *line_text(const struct run *run, const struct citation *citation);
struct short_text time_text(const struct citation *citation);
/* Why the figure is unknown, with the logging flags that would give it where some would. */
char *unknown_reason(const struct study *study, enum figure figure);
/* What the figures leave out, and where it begins. NULL when there is nothing of the kind. */
char *unread_sentence(const struct study *study);
char *gaps_sentence(const struct study *study); /* and a lost start */

/* Replaces names that occur more than once by "NAME #1", "NAME #2" and so on. */
void number_duplicates(char **names, size_t count);

/* "2 ms": the bounds of a histogram are round, so they need no decimals. */
struct short_text bound_words(int64_t ns);
/* "2026-03-01 14:05:09" */
struct short_text date_to_the_second(int64_t wall_ns);
/* "" or "s". */
const char *plural(double count);

#endif
