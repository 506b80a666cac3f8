#include "analysis/figure.h"

#include "base/short_text.h"
#include "hotspot/collector.h"

#include <math.h>
#include <string.h>

enum {
	LOWER = TRAIT_LOWER_IS_BETTER,
	HIGHER = TRAIT_HIGHER_IS_BETTER,
	TOTAL = TRAIT_TOTAL,
	OF_PAUSES = TRAIT_OF_PAUSES,
	PER_OP = TRAIT_PER_OP,
};

const struct figure_info figure_table[FIGURE_COUNT] = {
#define ROW(constant, ...) { __VA_ARGS__ },
#include "analysis/figure_table.h"
};

bool figure_applies(const struct run *run, enum figure figure)
{
	const struct figure_info *info = &figure_table[figure_total_of(figure)];
	const struct trait *trait =
		info->need == NEED_AGES ? &TRAIT_SURVIVOR_SPACES : info->only_with;

	return !trait || may_have_trait(run, *trait);
}

enum figure figure_total_of(enum figure figure)
{
	return figure == FIGURE_ALLOCATED_BYTES_PER_OP	? FIGURE_ALLOCATED_BYTES
	       : figure == FIGURE_PROMOTED_BYTES_PER_OP ? FIGURE_PROMOTED_BYTES
	       : figure == FIGURE_PAUSE_MS_PER_OP	? FIGURE_PAUSE_TOTAL_MS
							: figure;
}

enum figure figure_named(const char *name)
{
	enum figure figure = 0;

	while (figure < FIGURE_COUNT && strcmp(figure_table[figure].name, name) != 0)
		figure++;
	return figure;
}

bool figure_is_whole(enum figure figure)
{
	enum figure_unit unit = figure_table[figure].unit;

	return !(figure_table[figure].traits & PER_OP) &&
	       (unit == UNIT_COUNT || unit == UNIT_BYTES || unit == UNIT_BYTES_PER_S);
}

double figure_trimmed(enum figure figure, double value)
{
	double scale = figure_table[figure].traits & PER_OP ? 1e12 : 1e6;

	return fabs(value) * scale < 1e15 ? round(value * scale) / scale : value;
}

double figure_rounded(enum figure figure, double value)
{
	return figure_is_whole(figure) ? round(value) : figure_trimmed(figure, value);
}

struct short_text figure_words(enum figure figure, double value)
{
	if (!isfinite(value))
		return short_text_of("unknown");
	switch (figure_table[figure].unit) {
	case UNIT_COUNT:
		return human_count(value);
	case UNIT_MS:
		if (figure_table[figure].traits & PER_OP && value < 0.1)
			return short_text_of("%.3g us", value * 1000);
		return human_duration(value * NS_PER_MS);
	case UNIT_S:
		return human_duration(value * NS_PER_S);
	case UNIT_PCT:
		/* More decimals, rather than a share that is rounded up to the whole. */
		if (value > 99.99 && value < 100)
			return short_text_of("%.3f%%", fmin(value, 99.999));
		return short_text_of("%.2f%%", value);
	case UNIT_BYTES:
		if (figure_table[figure].traits & PER_OP && value < 100)
			return short_text_of("%.3g B", value);
		return human_bytes(value);
	case UNIT_BYTES_PER_S:
		if (figure == FIGURE_LEAK_BYTES_PER_S)
			return human_growth(value);
		return short_text_of("%.30s/s", human_bytes(value).text);
	case UNIT_RATIO:
		return short_text_of("%.*f", value < 100 ? 1 : 0, value);
	default:
		return short_text_of(value != 0 ? "yes" : "no");
	}
}

const char *logging_flags_for(const struct run *run, enum log_need need)
{
	static const struct {
		const char *legacy, *unified;
	} flags[] = {
		[NEED_NOTHING] = { NULL, NULL },
		[NEED_CLOCK] = { "-XX:+PrintGCTimeStamps",
				 "'-Xlog:gc*:file=gc.log:time,uptime,level,tags'" },
		[NEED_DATES] = { "-XX:+PrintGCDateStamps",
				 "'-Xlog:gc*:file=gc.log:time,uptime,level,tags'" },
		[NEED_PAUSES] = { "-Xloggc:gc.log -XX:+PrintGCDetails", "'-Xlog:gc*'" },
		[NEED_DETAILS] = { "-XX:+PrintGCDetails", "'-Xlog:gc*'" },
		[NEED_AGES] = { "-XX:+PrintTenuringDistribution", "'-Xlog:gc*,gc+age=trace'" },
		[NEED_SAFEPOINTS] = { "-XX:+PrintGCApplicationStoppedTime",
				      "'-Xlog:gc*,safepoint'" },
		[NEED_TLABS] = { "-XX:+PrintTLAB", "'-Xlog:gc*,gc+tlab=debug'" },
	};

	return takes_xlog(run) ? flags[need].unified : flags[need].legacy;
}
