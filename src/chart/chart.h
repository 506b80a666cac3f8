/* The description of a chart. gnuplot draws it whole, and the page's script draws it live. */
#ifndef GCSIFT_CHART_CHART_H
#define GCSIFT_CHART_CHART_H

#include "base/error.h"
#include "chart/timeline.h"
#include "hotspot/collector.h"
#include "study/comparison.h"
#include "study/fleet.h"

/* Okabe and Ito's palette, which survives colour blindness. Each colour has its own marker too. */
enum colour {
	COLOUR_BLUE,
	COLOUR_SKY,
	COLOUR_GREEN,
	COLOUR_ORANGE,
	COLOUR_RED,
	COLOUR_PURPLE,
	COLOUR_GREY,
	COLOUR_BLACK,
	COLOUR_COUNT
};

enum drawing {
	DRAW_LINE,   /* it widens into a band where it holds many readings */
	DRAW_DASHED, /* a limit or a trend */
	DRAW_MARKERS,
	DRAW_CROSSES, /* these two point out failures */
	DRAW_RINGS,
	DRAW_STEPS, /* level from x to x_end */
	DRAW_FILLED_STEPS,
	DRAW_BOXES, /* from x to x_end */
	DRAW_SHADE, /* the same, over the whole height */
	DRAW_COUNT
};

enum chart_shape {
	SHAPE_TALL, /* these two take the width of the page, and share its time axis */
	SHAPE_LOW,
	SHAPE_HALF,
	SHAPE_BARS, /* one labelled bar for each point, as long as its `high`, and no axes */
	SHAPE_COUNT
};

enum chart_measure {
	MEASURE_COUNT,
	MEASURE_BYTES,
	MEASURE_BYTES_PER_S,
	MEASURE_NS,
	MEASURE_PERCENT,
	MEASURE_THROUGHPUT, /* a percentage whose axis ends at 100 and need not begin at 0 */
	MEASURE_NINES,	    /* a percentile: 90% lies at 1 and 99% at 2 */
	/* These count nanoseconds from the axis's origin. */
	MEASURE_DATE,
	MEASURE_UPTIME,
	MEASURE_ELAPSED,
	MEASURE_ORDINAL, /* the nth thing stands at n seconds */
};

/* Its readers place the ticks. */
struct axis {
	enum chart_measure measure;
	double min, max;
	bool logarithmic;
	int64_t origin_ns;
	struct short_text title;
};

struct chart_point {
	double x, x_end, low, high;
	bool after_gap; /* no line leads here */
	/* For the pointer, or NULL. The point owns them, and they may hold text from the log. */
	char *heading, *text;
};

/* Over time it draws the timeline's series `id` of one side, and in a history the `figure`. */
struct series_spec {
	const char *name;
	enum series_id id;
	enum drawing drawing;
	enum colour colour;
	enum side side;
	size_t more_ids; /* how many of the following series it draws too, as one */
	enum figure figure;
};

struct chart_series {
	const struct series_spec *spec;
	bool is_overview; /* of a timeline, which has the single readings */
	struct chart_point *items;
	size_t count, capacity;
};

/* The run to draw, the two to lay over each other, or a label's history. All are borrowed. */
struct chart_source {
	const struct study *studies[SIDE_COUNT];
	size_t columns; /* of the overview of a series over time; the most runs of a history */
	const struct history *history;
	/* Its name, and what tells its files and anchors from those of other sources. */
	const char *subject;
	struct short_text file_prefix;
};

struct chart {
	const struct chart_spec *spec;
	struct chart_source source;
	char *note; /* more about this one chart, or NULL; it owns it */
	struct axis x, y;
	LIST_OF(struct chart_series) series;

	bool is_only_live; /* the page has no room for its picture */
	/* What gnuplot made of it. */
	char *picture;
	size_t picture_size;
};

/* A row of catalogue.c. */
struct chart_spec {
	const char *name; /* in file names and links */
	const char *title;
	const char *guide;   /* one sentence on how to read it */
	const char *section; /* the heading that it stands under */
	enum chart_shape shape;
	enum chart_measure measure;
	/* Gives the chart its x axis, and its series their points. */
	void (*fill)(struct chart *chart);
	const struct series_spec *series; /* ends with a zeroed entry */
	size_t tallies_at;		  /* for fill_tallies(): the offset in a diagnosis */

	/* A chart without data is mentioned under this trait, with the flags that meet its need. */
	const struct trait *expected_with;
	enum log_need need;
};

/* Starts zeroed, and owns its charts. */
struct charts {
	struct chart *items;
	size_t count, capacity;
};

/* Appends those that have something to draw. The specs end with a zeroed entry. */
void charts_add(struct charts *charts, const struct chart_spec *specs, struct chart_source source);
void charts_release(struct charts *charts);

/* The study or the history that it shows. */
static inline const void *chart_owner(const struct chart *chart)
{
	return chart->source.history ? (const void *)chart->source.history
				     : chart->source.studies[SIDE_BASE];
}

/* The series lasts until the next one is added, and the point until the next point. */
struct chart_series *chart_add_series(struct chart *chart, const struct series_spec *spec);
struct chart_point *series_add_point(struct chart_series *series, double x, double x_end, double y);
/* Of the nth bar of SHAPE_BARS, from 0 to 1. */
double bar_length(const struct chart *chart, size_t nth);

#endif
