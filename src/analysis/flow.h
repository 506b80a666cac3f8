/* Bytes that flow into the heap, and on into the old generation. */
#ifndef GCSIFT_ANALYSIS_FLOW_H
#define GCSIFT_ANALYSIS_FLOW_H

#include "analysis/scene.h"

/* Bytes over the time in which they flowed. */
struct rate {
	double bytes, ns;
	double stretch_bytes, stretch_ns; /* gathered until they cover a second, for the peak */
	double peak_bytes_per_s;
};

void rate_add(struct rate *rate, int64_t bytes, int64_t interval_ns);
double rate_mean(const struct rate *rate);

struct flow {
	/* The last reading of the heap, by any kind of event. */
	int64_t used_bytes, read_at_ns;
	bool begun;	     /* there was a reading, or a gap */
	bool sweeping;	     /* CMS may have freed memory since that reading */
	int64_t usual_bytes; /* the last allocation that no sweep disturbed */
	int64_t owed_bytes;  /* counted too early, where ZGC's cycles overlap */

	struct sum allocated, promoted, direct_old;
	struct rate allocation, promotion;
};

void flow_init(struct flow *flow);
void flow_take_pause(struct flow *flow, const struct scene *scene, struct effect *effect);
void flow_take_cycle(struct flow *flow, const struct run *run, const struct event *event,
		     struct effect *effect);
void flow_take_occupancy(struct flow *flow, const struct run *run, const struct event *event,
			 struct effect *effect);
void flow_break(struct flow *flow);
void flow_report(const struct flow *flow, double *figures);

#endif
