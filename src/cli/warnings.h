/* Warnings for commands whose own output has no place for what the input lacks. */
#ifndef GCSIFT_CLI_WARNINGS_H
#define GCSIFT_CLI_WARNINGS_H

#include "study/study.h"

/* Tells standard error of unread lines and gaps, with their place. */
void warn_of_blind_spots(const struct studies *studies);
void warn_of_blind_spots_in(const struct study *study);

/* The run that advice is for, after warning of what it lacks and of the others; or NULL. */
const struct study *last_run(const struct studies *studies, struct error *err);

#endif
