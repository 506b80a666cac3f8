/* The smallest heap that holds a run's load, by any model. Sizes are bytes. */
#ifndef GCSIFT_PREDICT_SAFE_HEAP_H
#define GCSIFT_PREDICT_SAFE_HEAP_H

#include "predict/forecaster.h"

#define SMALLEST_HEAP (16.0 * MB) /* that is ever advised */

/* A young generation that flags fix keeps its share of another heap. NAN for any other. */
double young_in_heap(const struct observed_run *observed, double heap);
/* The flags for a fixed heap with that young generation. The caller frees them. */
char *heap_flags(const struct observed_run *observed, double heap);
/* Under those flags, as from forecaster_try(). */
struct forecast forecast_of_heap(const struct forecaster *forecaster, double heap);

/* NULL where the log allows one. The caller frees it. */
char *why_no_safe_heap(const struct observed_run *observed);
/* The smallest heap that passes the test, with a margin and not below `least`; or NAN. */
double find_safe_heap(const struct forecaster *forecaster, double least,
		      bool (*passes)(const struct forecaster *, double heap));

/* The candidates of the footprint goal below that heap, for every collector. */
struct candidates search_smaller_heaps(const struct observed_run *observed, double heap);

#endif
