#include "chart/time_axis.h"

#include "base/date.h"
#include "base/short_text.h"

#include <string.h>

#define DAY_LENGTH (sizeof "2026-03-01 " - 1)

/* A run that is drawn alone stands for both sides. */
static const struct timeline *timeline_of(const struct chart_source *source, enum side side)
{
	if (side == SIDE_NEW && source->studies[SIDE_NEW])
		return study_timeline(source->studies[SIDE_NEW]);
	return study_timeline(source->studies[SIDE_BASE]);
}

bool source_has_one_clock(const struct chart_source *source)
{
	return known(timeline_of(source, SIDE_BASE)->origin_ns) ==
	       known(timeline_of(source, SIDE_NEW)->origin_ns);
}

int64_t source_span_ns(const struct chart_source *source)
{
	return max_known(timeline_of(source, SIDE_BASE)->buckets.end_ns,
			 timeline_of(source, SIDE_NEW)->buckets.end_ns);
}

int64_t source_column_ns(const struct chart_source *source, int64_t most_columns)
{
	int64_t width = INT64_C(1) << max_known(timeline_of(source, SIDE_BASE)->buckets.shift,
						timeline_of(source, SIDE_NEW)->buckets.shift);

	while (source_span_ns(source) / width >= most_columns)
		width *= 2;
	return width;
}

static const char *counted_thing(const struct chart_source *source)
{
	return source->studies[SIDE_BASE]->run.format == FORMAT_JSTAT ? "Sample" : "Event";
}

struct axis time_axis(const struct chart_source *source)
{
	const struct timeline *timeline = timeline_of(source, SIDE_BASE);
	int64_t span_ns = source_span_ns(source);

	if (!known(timeline->origin_ns))
		return axis_of_ordinals(
			span_ns / NS_PER_S, NS_PER_S,
			short_text_of("%s number (no time stamps)", counted_thing(source)).text);
	if (source->studies[SIDE_NEW])
		return axis_of_durations(0, span_ns, "Time since each log began");
	if (timeline->wall_origin_ns >= 0)
		return axis_of_dates(timeline->wall_origin_ns, span_ns);
	if (timeline->uptime_origin_ns >= 0)
		return axis_of_durations(timeline->uptime_origin_ns, span_ns, "JVM uptime");
	return axis_of_durations(0, span_ns, "Time since the log began");
}

/* The date that the log printed there, even if the clock has been set since it began. */
static struct short_text date_at(const struct timeline *timeline, int64_t time_ns)
{
	int64_t width = INT64_C(1) << timeline->buckets.shift;
	struct bucket origin =
		buckets_between(&timeline->buckets, SERIES_WALL_ORIGIN, time_ns, time_ns + width);

	return date_text(plus(origin.count ? origin.high : timeline->wall_origin_ns, time_ns));
}

static size_t add_date_stop(struct chart *chart, double x, const struct timeline *timeline,
			    int64_t from_ns, int64_t to_ns)
{
	struct short_text from = date_at(timeline, from_ns), to = date_at(timeline, to_ns);
	int length = to_ns - from_ns >= 10 * NS_PER_S ? (int)strcspn(from.text, ".") : 40;
	size_t same = strncmp(from.text, to.text, DAY_LENGTH) == 0 ? DAY_LENGTH : 0;

	if (strcmp(from.text, to.text) == 0)
		return chart_add_hover_point(chart, x, "%s", from.text);
	return chart_add_hover_point(chart, x, "%.*s – %.*s", length, from.text, length - (int)same,
				     to.text + same);
}

size_t add_time_hover_point(struct chart *chart, const struct chart_source *source, int64_t from_ns,
			    int64_t to_ns)
{
	const struct timeline *timeline = timeline_of(source, SIDE_BASE);
	bool alone = !source->studies[SIDE_NEW], counts = !known(timeline->origin_ns);
	bool by_uptime = alone && timeline->uptime_origin_ns >= 0;
	const char *name = counts ? counted_thing(source) : by_uptime ? "Uptime" : "At";
	double origin = by_uptime ? (double)timeline->uptime_origin_ns : 0;
	double from = (origin + (double)from_ns) / NS_PER_S,
	       to = (origin + (double)to_ns) / NS_PER_S;
	double x = ((double)from_ns + (double)to_ns) / 2;
	int decimals = counts || to - from >= 10 ? 0 : 3;

	if (alone && timeline->wall_origin_ns >= 0)
		return add_date_stop(chart, x, timeline, from_ns, to_ns);
	if (to_ns - from_ns < NS_PER_MS)
		return chart_add_hover_point(chart, x, "%s %.*f%s", name, decimals, from,
					     counts ? "" : " s");
	return chart_add_hover_point(chart, x, "%s %.*f – %.*f%s", name, decimals, from, decimals,
				     to, counts ? "" : " s");
}
