/* A chart as plain data: what gnuplot draws, and what the page says under the pointer. */
#ifndef GCSIFT_CHART_CHART_H
#define GCSIFT_CHART_CHART_H

#include "base/error.h"
#include "chart/axis.h"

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
	DRAW_BAND,    /* a line that widens to hold the lowest and highest reading */
	DRAW_DASHED,  /* a limit or a trend */
	DRAW_MARKERS, /* at the lowest and highest reading */
	DRAW_CROSSES, /* these two point out failures */
	DRAW_RINGS,
	DRAW_STEPS, /* level from x to x_end */
	DRAW_FILLED_STEPS,
	DRAW_BOXES, /* from x to x_end and from low to high */
	DRAW_SHADE, /* from x to x_end, over the whole height */
	DRAW_COUNT
};

enum chart_shape {
	SHAPE_TALL, /* these two take the width of the page, and share its time axis */
	SHAPE_LOW,
	SHAPE_HALF,
	SHAPE_BARS, /* one labelled bar for each hover point, downwards, and no axes */
	SHAPE_COUNT
};

/* Where the pointer comes to rest, to show the points that belong to it. */
struct hover_point {
	double x;
	char *heading; /* may hold text from the log */
};

#define NO_HOVER_POINT SIZE_MAX

struct chart_point {
	double x, x_end, low, high;
	bool after_gap; /* no line leads here */
	size_t hover_point;
	char text[64];
};

struct chart_series {
	const char *name;
	enum drawing drawing;
	enum colour colour;
	struct chart_point *items;
	size_t count, capacity;
};

struct chart {
	const char *name; /* in file names and links */
	const char *title;
	const char *guide; /* one sentence on how to read it */
	enum chart_shape shape;
	const char *section; /* the heading that it stands under */
	const void *owner;   /* the study, history or comparison that it shows */
	/* For a PNG: what tells its file from those of other owners, and the owner's name. */
	struct short_text file_prefix;
	const char *subject;

	struct axis x, y;
	struct {
		struct hover_point *items;
		size_t count, capacity;
	} hover_points;
	struct {
		struct chart_series *items;
		size_t count, capacity;
	} series;

	/* What gnuplot made of it. */
	char *picture;
	size_t picture_size;
};

/* Starts zeroed, and owns its charts. */
struct charts {
	struct chart **items;
	size_t count, capacity;
};

/* The series lasts until the next one is added. */
struct chart_series *chart_add_series(struct chart *chart, const char *name, enum drawing drawing,
				      enum colour colour);
/* Returns its index. */
size_t chart_add_hover_point(struct chart *chart, double x, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* Sets the text of the point to its reading, or their range and number. */
void point_describe(struct chart_point *point, enum measure measure, int64_t count);
/* Drops the series without points and fits the y axis to the others. */
void chart_fit(struct chart *chart, enum measure measure);

void chart_free(struct chart *chart);
void charts_release(struct charts *charts);

#endif
