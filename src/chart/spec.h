/* A spec says what a chart shows. A new chart is a new row in catalogue.c. */
#ifndef GCSIFT_CHART_SPEC_H
#define GCSIFT_CHART_SPEC_H

#include "chart/chart.h"
#include "hotspot/collector.h"

#define OVERVIEW_COLUMNS 250

/* The run to draw, or the two to lay over each other. */
struct chart_source {
	const struct study *studies[SIDE_COUNT];
	size_t columns; /* of the overview of a series over time */
};

struct series_spec {
	const char *name;
	enum series_id id;
	enum drawing drawing;
	enum colour colour;
	enum side side;
	size_t id_count; /* where it draws several of the timeline's series as one */
};

struct chart_spec {
	const char *name, *title, *guide;
	const char *section;
	enum chart_shape shape;
	enum chart_measure measure;
	void (*fill)(struct chart *chart, const struct chart_spec *spec,
		     const struct chart_source *source);
	const struct series_spec *series; /* ends with a zeroed entry */
	size_t tallies_at;		  /* for fill_tallies(): the offset in a diagnosis */

	/* A chart without data is mentioned under this trait, with the flags that meet its need. */
	const struct trait *expected_with;
	enum log_need need;
};

/* Both end with a zeroed entry. */
extern const struct chart_spec run_chart_specs[], comparison_chart_specs[];
/* The sections that others refer to. */
extern const char memory_section[], pauses_section[], promotion_section[];

/* Appends the charts that have something to draw. */
void add_charts(struct charts *charts, const struct chart_spec *specs,
		const struct chart_source *source);
/* Why a chart has nothing, or NULL where nobody would miss the chart. The caller frees it. */
char *missing_chart_reason(const struct chart_spec *spec, const struct study *study);

/* over_time.c */
/* False for two runs of which only one has a clock. */
bool source_has_one_clock(const struct chart_source *source);
void fill_readings(struct chart *chart, const struct chart_spec *spec,
		   const struct chart_source *source);
void fill_heap(struct chart *chart, const struct chart_spec *spec,
	       const struct chart_source *source);
void fill_rates(struct chart *chart, const struct chart_spec *spec,
		const struct chart_source *source);

/* heap_size.c, for a study that has kept its workload */
void fill_heap_sizes(struct chart *chart, const struct chart_spec *spec,
		     const struct chart_source *source);

/* distributions.c */
void fill_histogram(struct chart *chart, const struct chart_spec *spec,
		    const struct chart_source *source);
void fill_percentiles(struct chart *chart, const struct chart_spec *spec,
		      const struct chart_source *source);
void fill_ages(struct chart *chart, const struct chart_spec *spec,
	       const struct chart_source *source);
void fill_tallies(struct chart *chart, const struct chart_spec *spec,
		  const struct chart_source *source);

#endif
