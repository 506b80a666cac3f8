/* "Pause Young (Normal) (G1 Evacuation Pause)": unified logs, and Shenandoah on JDK 8. */
#ifndef GCSIFT_PARSE_PAUSE_TITLE_H
#define GCSIFT_PARSE_PAUSE_TITLE_H

#include "base/span.h"
#include "model/run.h"

struct pause_title {
	enum pause_kind kind;
	enum generation generation;
	unsigned marks;
	enum collector collector; /* where only one uses these words */
	struct span cause;	  /* empty without one */
};

/* Consumes the words after "Pause " and their parentheses. */
struct pause_title scan_pause_title(struct span *text);
/* Consumes the name of a concurrent step and its parentheses. Returns the name. */
struct span scan_step_title(struct span *text, enum generation *generation);

#endif
