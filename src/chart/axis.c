#include "chart/axis.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/quantity.h"
#include "base/short_text.h"

#include <math.h>
#include <string.h>

#define MINUTE_NS (60 * NS_PER_S)
#define HOUR_NS (60 * MINUTE_NS)
#define DAY_NS (24 * HOUR_NS)
#define VALUE_STEPS 6
#define TIME_STEPS 9
/* Beyond this ratio, a linear axis would flatten the small values into one line. */
#define WIDEST_LINEAR_RATIO 100

struct axis_unit {
	double size;
	const char *name;
};

/* Each list rises, and ends with a zeroed entry. */
static const struct axis_unit *const units_of[] = {
	[MEASURE_COUNT] = (const struct axis_unit[]){ { 1, "" }, { 0 } },
	[MEASURE_BYTES] = (const struct axis_unit[]){ { 1, " B" },
						      { KB, " KB" },
						      { MB, " MB" },
						      { GB, " GB" },
						      { GB * KB, " TB" },
						      { 0 } },
	[MEASURE_BYTES_PER_S] = (const struct axis_unit[]){ { 1, " B/s" },
							    { KB, " KB/s" },
							    { MB, " MB/s" },
							    { GB, " GB/s" },
							    { GB * KB, " TB/s" },
							    { 0 } },
	[MEASURE_NS] =
		(const struct axis_unit[]){ { NS_PER_MS, " ms" }, { NS_PER_S, " s" }, { 0 } },
	[MEASURE_PERCENT] = (const struct axis_unit[]){ { 1, "%" }, { 0 } },
	[MEASURE_PERMILLE] = (const struct axis_unit[]){ { 10, "%" }, { 0 } },
	[MEASURE_THROUGHPUT] = (const struct axis_unit[]){ { 1, "%" }, { 0 } },
};

static const struct axis_unit clock_units[] = {
	{ NS_PER_S, " s" }, { MINUTE_NS, " min" }, { HOUR_NS, " h" }, { DAY_NS, " d" }, { 0 },
};

struct short_text measure_words(enum measure measure, double value)
{
	switch (measure) {
	case MEASURE_BYTES:
		return human_bytes(value);
	case MEASURE_BYTES_PER_S:
		return short_text_of("%s/s", human_bytes(value).text);
	case MEASURE_NS:
		return human_duration(value);
	case MEASURE_PERCENT:
		return short_text_of("%.3g%%", value);
	case MEASURE_PERMILLE:
		return short_text_of("%.1f%%", value / 10);
	case MEASURE_THROUGHPUT:
		return short_text_of("%.*f%%", value > 99.9 && value < 100 ? 4 : 2, value);
	default:
		return human_count(value);
	}
}

/* The largest that is no larger than the value. */
static const struct axis_unit *unit_for(const struct axis_unit *units, double value)
{
	while (units[1].name && units[1].size <= value)
		units++;
	return units;
}

static struct short_text in_unit(const struct axis_unit *unit, double value)
{
	value /= unit->size;
	if (value == floor(value))
		return short_text_of("%s%s", human_count(value).text, unit->name);
	return short_text_of("%.12g%s", value, unit->name);
}

/* The first of 1, 2, 5, 10 and so on, in both directions, that reaches the value. */
static double round_step(double at_least)
{
	double power = pow(10, floor(log10(at_least)));

	return power * (at_least <= power	? 1
			: at_least <= 2 * power ? 2
			: at_least <= 5 * power ? 5
						: 10);
}

void axis_add_tick(struct axis *axis, double value, struct short_text label)
{
	if (axis->tick_count < MAX_TICKS)
		axis->ticks[axis->tick_count++] = (struct tick){ value, label };
}

static struct axis logarithmic_axis(enum measure measure, double least, double most)
{
	/* Room for the markers at either end. */
	struct axis axis = { least / 1.6, most * 1.6, .logarithmic = true };

	for (int exponent = (int)ceil(log10(axis.min)); exponent <= log10(axis.max); exponent++) {
		double value = pow(10, exponent);

		axis_add_tick(&axis, value, in_unit(unit_for(units_of[measure], value), value));
	}
	return axis;
}

static struct axis throughput_axis(double least)
{
	double step = round_step(fmax(100 - least, 0.004) / VALUE_STEPS);
	int steps = (int)fmin(floor((100 - least) / step) + 1, 100 / step);
	struct axis axis = { 100 - steps * step, 100 };

	for (; steps >= 0; steps--)
		axis_add_tick(&axis, 100 - steps * step, short_text_of("%g%%", 100 - steps * step));
	return axis;
}

struct axis axis_of_values(enum measure measure, double least, double most)
{
	const struct axis_unit *unit = unit_for(units_of[measure], most / 2);
	struct axis axis = { 0 };
	double step;

	if (measure == MEASURE_THROUGHPUT)
		return throughput_axis(least);
	if ((measure == MEASURE_NS || measure == MEASURE_COUNT) && least > 0 &&
	    most > WIDEST_LINEAR_RATIO * least)
		return logarithmic_axis(measure, least, most);
	most = most > 0 ? most : unit->size;
	step = round_step(most / unit->size / VALUE_STEPS) * unit->size;
	step = measure == MEASURE_COUNT ? fmax(step, 1) : step;
	axis.max = most * 1.08;
	for (int nth = 0; nth * step <= axis.max; nth++)
		axis_add_tick(&axis, nth * step, in_unit(unit, nth * step));
	return axis;
}

static int64_t clock_step(int64_t span_ns)
{
	static const int64_t seconds[] = { 1,	2,   5,	   10,	 15,   30,    60,    120,   300,
					   600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400 };
	double at_least = fmax((double)span_ns / TIME_STEPS, NS_PER_MS);

	if (at_least < NS_PER_S)
		return (int64_t)round_step(at_least);
	for (size_t i = 0; i < COUNT_OF(seconds); i++)
		if ((double)(seconds[i] * NS_PER_S) >= at_least)
			return seconds[i] * NS_PER_S;
	return (int64_t)round_step(at_least / DAY_NS) * DAY_NS;
}

/* The day at midnight, or else as much of the time of day as tells the ticks apart. */
static struct short_text date_label(int64_t wall_ns, int64_t step_ns)
{
	struct short_text date = date_text(wall_ns);
	int length = step_ns >= MINUTE_NS ? 5 : 8;

	if (step_ns < NS_PER_S)
		length += step_ns >= 100 * NS_PER_MS ? 2 : 4;
	if (wall_ns % DAY_NS == 0)
		return short_text_of("%.10s", date.text);
	return short_text_of("%.*s", length, date.text + strlen("2026-03-01 "));
}

static struct axis clock_axis(int64_t origin_ns, int64_t span_ns,
			      struct short_text (*label)(int64_t ns, int64_t step_ns))
{
	int64_t step = clock_step(span_ns), shown_ns = max_known(span_ns, NS_PER_MS);
	/* Room for the markers at either end. */
	struct axis axis = { (double)shown_ns * -0.01, (double)shown_ns * 1.01 };

	for (int64_t at = (step - origin_ns % step) % step; at <= shown_ns; at += step)
		axis_add_tick(&axis, (double)at, label(plus(origin_ns, at), step));
	return axis;
}

struct axis axis_of_dates(int64_t origin_ns, int64_t span_ns)
{
	struct axis axis = clock_axis(origin_ns, span_ns, date_label);

	axis.title = short_text_of("Time in UTC, from %.16s", date_text(origin_ns).text);
	return axis;
}

static struct short_text duration_label(int64_t ns, int64_t step_ns)
{
	return in_unit(unit_for(clock_units, (double)step_ns), (double)ns);
}

struct axis axis_of_durations(int64_t origin_ns, int64_t span_ns, const char *title)
{
	struct axis axis = clock_axis(origin_ns, span_ns, duration_label);

	axis.title = short_text_of("%s", title);
	return axis;
}

struct axis axis_of_ordinals(int64_t count, double unit, const char *title)
{
	int64_t step = (int64_t)round_step(fmax((double)count / TIME_STEPS, 1));
	double margin = fmax((double)count * 0.01, 0.25);
	struct axis axis = { (1 - margin) * unit, ((double)max_known(count, 1) + margin) * unit,
			     .title = short_text_of("%s", title) };

	for (int64_t nth = step; nth <= count; nth += step)
		axis_add_tick(&axis, (double)nth * unit, human_count((double)nth));
	return axis;
}

double axis_clamp(const struct axis *axis, double value)
{
	return fmin(fmax(value, axis->min), axis->max);
}

double axis_position(const struct axis *axis, double value)
{
	value = axis_clamp(axis, value);
	if (axis->logarithmic)
		return log(value / axis->min) / log(axis->max / axis->min);
	return (value - axis->min) / (axis->max - axis->min);
}
