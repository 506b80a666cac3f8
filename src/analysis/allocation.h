/* Bytes that flow into the heap, and on into the old generation. */
#ifndef GCSIFT_ANALYSIS_ALLOCATION_H
#define GCSIFT_ANALYSIS_ALLOCATION_H

#include "analysis/pause_context.h"

/* Bytes over the time in which they flowed. */
struct rate {
	double bytes, ns;
	double stretch_bytes, stretch_ns; /* gathered until they cover a second, for the peak */
	double peak_bytes_per_s;
};

/* Leaves out what is unknown. */
static inline void rate_add(struct rate *rate, int64_t bytes, int64_t interval_ns)
{
	if ((bytes | interval_ns) < 0)
		return;
	rate->bytes += (double)bytes;
	rate->ns += (double)interval_ns;
	rate->stretch_bytes += (double)bytes;
	rate->stretch_ns += (double)interval_ns;
	if (rate->stretch_ns < NS_PER_S)
		return;
	rate->peak_bytes_per_s =
		max(rate->peak_bytes_per_s, rate->stretch_bytes / to_s(rate->stretch_ns));
	rate->stretch_bytes = rate->stretch_ns = 0;
}

double rate_mean(const struct rate *rate);

struct allocation {
	/* The last reading of the heap, by any kind of event. */
	int64_t used_bytes, read_at_ns;
	bool begun;		   /* there was a reading, or a gap */
	bool sweeping;		   /* CMS may have freed memory since that reading */
	int64_t usual_bytes;	   /* the last allocation that no sweep disturbed */
	int64_t overcounted_bytes; /* counted too early, where ZGC's cycles overlap */
	int64_t before_exit_bytes; /* allocated after the last collection; 0 without a summary */

	struct sum allocated, promoted, direct_old;
	struct sum unseen; /* allocated before a pause that frees old regions as it fills others */
	struct rate allocation, promotion;
};

void allocation_init(struct allocation *allocation);
void allocation_take_pause(struct allocation *allocation, const struct pause_context *context,
			   struct derived *derived);
/* Needs the heap after it. */
void allocation_take_cycle(struct allocation *allocation, const struct run *run,
			   const struct event *event, struct derived *derived);
void allocation_take_occupancy(struct allocation *allocation, const struct run *run,
			       const struct event *event, struct derived *derived);
void allocation_break(struct allocation *allocation);
void allocation_report(const struct allocation *allocation, struct diagnosis *diagnosis);

#endif
