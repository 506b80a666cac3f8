/*
 * The small instruments that every part of the analysis uses. All start zeroed. Sums are doubles,
 * which cannot overflow and are exact up to 100 days of nanoseconds.
 */
#ifndef GCSIFT_ANALYSIS_MEASURE_H
#define GCSIFT_ANALYSIS_MEASURE_H

#include "analysis/diagnosis.h"
#include "base/memory.h"

#include <math.h>

/* NAN for UNKNOWN, so that what follows from it is unknown too and every comparison false. */
static inline double real(int64_t quantity)
{
	return known(quantity) ? (double)quantity : NAN;
}

/* UNKNOWN for NAN and for what does not fit. */
static inline int64_t whole(double value)
{
	return fabs(value) < 9e18 ? (int64_t)value : UNKNOWN;
}

static inline double ratio(double part, double all)
{
	return all > 0 ? part / all : NAN;
}

static inline int64_t not_negative(int64_t quantity)
{
	return known(quantity) && quantity < 0 ? 0 : quantity;
}

static inline double to_ms(double ns)
{
	return ns / NS_PER_MS;
}

static inline double to_s(double ns)
{
	return ns / NS_PER_S;
}

/* A citation that borrows its file name. */
struct moment {
	int64_t time_ns, uptime_ns, wall_ns;
	struct place place;
};

static inline struct moment moment_of(const struct event *event)
{
	return (struct moment){ event->time_ns, event->uptime_ns, event->wall_ns, event->place };
}

static inline struct citation cite(const struct moment *moment)
{
	return (struct citation){ moment->time_ns, moment->uptime_ns, moment->wall_ns,
				  xstrdup(moment->place.file), moment->place.line };
}

struct sum {
	int64_t count;
	double total;
};

/* Leaves out what is unknown. */
static inline void sum_add(struct sum *sum, int64_t quantity)
{
	if (known(quantity)) {
		sum->count++;
		sum->total += (double)quantity;
	}
}

static inline double sum_total(const struct sum *sum)
{
	return sum->count > 0 ? sum->total : NAN;
}

static inline double sum_mean(const struct sum *sum)
{
	return ratio(sum->total, (double)sum->count);
}

/* Events of one sort, with the largest of them as a witness. */
struct sightings {
	int64_t count;
	double total, max;
	struct moment worst;
};

static inline void sight(struct sightings *seen, const struct event *event, int64_t size)
{
	if (!known(size))
		return;
	if (seen->count++ == 0 || (double)size > seen->max) {
		seen->max = (double)size;
		seen->worst = moment_of(event);
	}
	seen->total += (double)size;
}

static inline double sightings_max(const struct sightings *seen)
{
	return seen->count > 0 ? seen->max : NAN;
}

/* The times between the starts of events of one sort. */
struct rhythm {
	bool running; /* cleared at a gap */
	int64_t last_ns;
	struct sum intervals;
};

static inline void rhythm_beat(struct rhythm *rhythm, int64_t time_ns)
{
	if (rhythm->running)
		sum_add(&rhythm->intervals, not_negative(minus(time_ns, rhythm->last_ns)));
	rhythm->running = true;
	rhythm->last_ns = time_ns;
}

#endif
