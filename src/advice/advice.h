/* Flags to change, with reasons and predictions. The advice owns its strings. */
#ifndef GCSIFT_ADVICE_ADVICE_H
#define GCSIFT_ADVICE_ADVICE_H

#include "predict/predictor.h"

extern const char *const goal_names[GOAL_COUNT];

struct advice_request {
	enum goal goal;
	double memory_limit_bytes; /* or NAN */
};

struct recommendation {
	char *flags;   /* to set; empty where flags are only removed, or for a remark */
	char *present; /* the values that they replace, or NULL */
	char *reason;
	const char *finding; /* the id of the one that it answers, or NULL */
	char *prediction;    /* or NULL */
	bool is_for_later;   /* a remark about later JDKs, which changes nothing today */
};

struct advice {
	char *headline; /* one sentence, such as "Leave it as it is." */
	struct recommendation *items;
	size_t count, capacity;
	char *changes; /* to put after the present flags; empty for none */
	/* The complete heap and collector flags, or NULL with the reason in `obstacle`. */
	char *command_line;
	char *obstacle;
	double memory_limit_bytes; /* for a container, where the advice shrinks the heap; or NAN */
};

struct advice *advise(const struct observed_run *observed, const struct advice_request *request);
void advice_free(struct advice *advice);

#endif
