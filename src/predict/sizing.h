/* The cost of GC against the size of the heap, from any predictor. Sizes are bytes. */
#ifndef GCSIFT_PREDICT_SIZING_H
#define GCSIFT_PREDICT_SIZING_H

#include "predict/predictor.h"

#define MOST_SIZES 12

/* The logged work in a heap of one fixed size. What cannot be predicted is NAN. */
struct size_point {
	double heap;  /* first, to sort by */
	double young; /* where flags fix the young generation, its size in this heap */
	enum heap_fit fit;
	struct range collections; /* young ones; under ZGC and Shenandoah, cycles */
	struct range pause_total_ms;
	struct range gc_time_pct; /* in pauses; under ZGC and Shenandoah, in cycles */
};

/* Owns its strings. Each known size is also a point; that of the present one is as logged. */
struct sizing {
	struct size_point points[MOST_SIZES]; /* by rising heap */
	size_t count;
	double present, smallest_safe;
	double ample;	      /* past this, more heap buys little */
	char *withheld;	      /* why there is no smallest safe heap, or NULL */
	char *smallest_flags; /* those that give it, or NULL */
	char *note;	      /* what else the reader must know, or NULL */
};

/* NAN where the log does not tell, or where the live set leaks. */
double smallest_safe_heap(const struct observed_run *observed);
void sizing_of(struct sizing *sizing, const struct observed_run *observed);
void sizing_release(struct sizing *sizing);

#endif
