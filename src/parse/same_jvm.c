#include "parse/same_jvm.h"

#include "parse/jvm_table.h"
#include "parse/record_start.h"
#include "parse/unified/reader.h"

#include <stdlib.h>

/* Stamps are rounded to the millisecond, and threads wait their turn to write. */
#define SAME_START_NS (3 * NS_PER_MS)
#define SAME_MOMENT_NS (100 * NS_PER_MS)
#define LONGEST_SILENCE_IN_INTERVALS 10

static bool stamp_may_follow(const struct jvm *jvm, struct stamp stamp, int64_t gc_id,
			     bool either_way)
{
	int64_t step_ns = minus(clock_reading(&jvm->clock, stamp), jvm->last_reading_ns);
	int64_t id_step = minus(gc_id, jvm->highest_gc_id);
	int64_t start_ns = minus(stamp.wall_ns, stamp.uptime_ns);
	int64_t elapsed_ns = minus(jvm->clock.latest.time_ns, jvm->clock.first.time_ns);

	if (known(start_ns) && known(jvm->clock.started_at_ns))
		return lies_within(start_ns, jvm->clock.started_at_ns,
				   SAME_START_NS + llabs(known_or(step_ns, 0)) / 100000);
	if (known(step_ns) && step_ns < -SAME_MOMENT_NS && !either_way)
		return false;
	/* A concurrent cycle goes on under an id that others have overtaken. */
	if (known(id_step))
		return llabs(id_step) <= MAX_UNSEEN_IDS + 1 ||
		       lies_within(step_ns, 0, SAME_MOMENT_NS);
	if (known(jvm->facts[FACT_FROM_START]) && gc_id > MAX_UNSEEN_IDS)
		return false;
	return jvm->pause_count < 2 || !known(step_ns) || !known(elapsed_ns) ||
	       step_ns / LONGEST_SILENCE_IN_INTERVALS <= elapsed_ns / jvm->pause_count;
}

static enum record_fit fit_of_legacy(const struct jvm *jvm, struct span record, bool either_way)
{
	struct stamp stamp = NO_STAMP;
	struct minute_cache minute = { 0 };
	int64_t uptime_ns;

	record.at = find_legacy(record, true);
	if (jvm->identity.format != FORMAT_LEGACY || span_find(record, " VM ("))
		return FIT_OTHER_JVM;
	/* A rotated file goes on to repeat the banner. */
	if (span_find(record, " GC log file "))
		return FIT_FOLLOWS;
	stamp.wall_ns = scan_date(&record, &minute);
	span_take(&record, ": ");
	uptime_ns = scan_billionths(&record);
	stamp.uptime_ns = span_starts(record, ": ") ? uptime_ns : UNKNOWN;
	if (known(jvm->last_reading_ns) && !known(clock_reading(&jvm->clock, stamp)))
		return FIT_UNKNOWN;
	return stamp_may_follow(jvm, stamp, UNKNOWN, either_way) ? FIT_FOLLOWS : FIT_OTHER_JVM;
}

static enum record_fit fit_of(const struct jvm *jvm, struct span record, bool either_way)
{
	const char *start = find_unified(record);
	struct splitter splitter = { 0 };
	const struct unified_line *line;

	if (!start)
		return fit_of_legacy(jvm, record, either_way);
	line = unified_split(&splitter, (struct span){ start, record.end });
	return jvm->identity.format == FORMAT_UNIFIED && !unified_announces_again(jvm, line) &&
			       stamp_may_follow(jvm, line->stamp, line->gc_id, either_way)
		       ? FIT_FOLLOWS
		       : FIT_OTHER_JVM;
}

enum record_fit record_fit_of(void *context, uint64_t writer, struct span record, bool either_way)
{
	const struct jvm_table *table = context;

	for (size_t i = 0; i < table->count; i++)
		if (table->jvms[i]->identity.prefix.source == writer)
			return fit_of(table->jvms[i], record, either_way);
	return FIT_OTHER_JVM;
}
