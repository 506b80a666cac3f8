/* The description of a chart. gnuplot draws it whole, and the page's script draws it live. */
#ifndef GCSIFT_CHART_CHART_H
#define GCSIFT_CHART_CHART_H

#include "base/error.h"
#include "chart/timeline.h"
#include "study/comparison.h"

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

struct chart_series {
	const char *name;
	enum drawing drawing;
	enum colour colour;
	/* Over time, the points are an overview of these series in one side's timeline. */
	enum side side;
	enum series_id first_id;
	size_t id_count;

	struct chart_point *items;
	size_t count, capacity;
};

struct chart {
	const char *name; /* in file names and links */
	const char *title;
	const char *guide; /* one sentence on how to read it */
	enum chart_shape shape;
	const char *section; /* the heading that it stands under */
	char *note;	     /* more about this one chart, or NULL; it owns it */
	const void *owner;   /* the study, history or comparison that it shows */
	/* What tells its file and its anchor from those of other owners, and the owner's name. */
	struct short_text file_prefix;
	const char *subject;

	struct axis x, y;
	LIST_OF(struct chart_series) series;

	bool is_only_live; /* the page has no room for its picture */
	/* What gnuplot made of it. */
	char *picture;
	size_t picture_size;
};

/* Starts zeroed, and owns its charts. */
struct charts {
	struct chart **items;
	size_t count, capacity;
};

/* The series lasts until the next one is added, and the point until the next point. */
struct chart_series *chart_add_series(struct chart *chart, const char *name, enum drawing drawing,
				      enum colour colour);
struct chart_point *series_add_point(struct chart_series *series, double x, double x_end, double y);
/* Of the nth bar of SHAPE_BARS, from 0 to 1. */
double bar_length(const struct chart *chart, size_t nth);
/*
 * Drops the series without points, fits the y axis to the others, and appends the chart. Frees it
 * instead if it has nothing to show.
 */
void charts_add(struct charts *charts, struct chart *chart, enum chart_measure measure);
void charts_release(struct charts *charts);

#endif
