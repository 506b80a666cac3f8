/* The charts that there are, and the functions that fill them. */
#ifndef GCSIFT_CHART_CATALOGUE_H
#define GCSIFT_CHART_CATALOGUE_H

#include "chart/chart.h"

#define OVERVIEW_COLUMNS 250

/* Each ends with a zeroed entry. */
extern const struct chart_spec run_chart_specs[], comparison_chart_specs[], history_chart_specs[];
/* The sections that others refer to. */
extern const char memory_section[], pauses_section[], promotion_section[];

/* left_out.c: why a chart has nothing, or NULL where nobody would miss it. The caller frees it. */
char *missing_chart_reason(const struct chart_spec *spec, const struct study *study);

/* over_time.c */
/* False for two runs of which only one has a clock. */
bool source_has_one_clock(const struct chart_source *source);
void fill_readings(struct chart *chart);
void fill_heap(struct chart *chart);
void fill_rates(struct chart *chart);

/* heap_size.c, for a study that has kept its workload. The series are these. */
enum heap_size_series {
	SIZES_ESTIMATE,
	SIZES_HIGH,
	SIZES_LOW,
	SIZES_FAILING,
	SIZES_SMALLEST_SAFE,
	SIZES_AMPLE,
	SIZES_PRESENT,
};
void fill_heap_sizes(struct chart *chart);

/* distributions.c */
void fill_histogram(struct chart *chart);
void fill_percentiles(struct chart *chart);
void fill_ages(struct chart *chart);
void fill_tallies(struct chart *chart);

/* history.c */
void fill_history(struct chart *chart);

#endif
