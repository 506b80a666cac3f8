#include "store/columns.h"

#include "base/strbuf.h"

#include <stdio.h>

static const char *const generation_names[] = {
	[GENERATION_ALL] = NULL,
	[GENERATION_YOUNG] = "young",
	[GENERATION_OLD] = "old",
};

static const char *const stall_kind_names[] = {
	[STALL_ALLOCATION] = "allocation",
	[STALL_RELOCATION] = "relocation",
	[STALL_PACING] = "pacing",
};

static const char *const notice_kind_names[] = {
	[NOTICE_OUT_OF_MEMORY] = "out-of-memory", [NOTICE_GCLOCKER_RETRY] = "gclocker-retry",
	[NOTICE_PAUSES_HIDDEN] = "pauses-hidden", [NOTICE_PAUSE_CUT] = "pause-cut",
	[NOTICE_LINES_DROPPED] = "lines-dropped",
};

/* clang-format off */
#define AT(member) offsetof(struct event, member)
#define CHOICE(word, names) COLUMN_CHOICE, word, names, COUNT_OF(names)
#define LIST(columns) columns, COUNT_OF(columns)

#define COMMON \
	{ "line", AT(place.line) }, \
	{ "wall_ns", AT(wall_ns) }, \
	{ "time_ns", AT(time_ns) }, \
	{ "uptime_ns", AT(uptime_ns) }, \
	{ "duration_ns", AT(duration_ns) }

#define FILE_NAME { NULL, AT(place.file), COLUMN_NAME, WORD_FILE }

#define USAGE(name, at) \
	{ name "_before_bytes", (at) + offsetof(struct usage, before_bytes) }, \
	{ name "_after_bytes", (at) + offsetof(struct usage, after_bytes) }, \
	{ name "_capacity_bytes", (at) + offsetof(struct usage, capacity_bytes) }

#define SPACES(at) \
	USAGE("heap", (at) + SPACE_HEAP * sizeof(struct usage)), \
	USAGE("young", (at) + SPACE_YOUNG * sizeof(struct usage)), \
	USAGE("eden", (at) + SPACE_EDEN * sizeof(struct usage)), \
	USAGE("survivor", (at) + SPACE_SURVIVOR * sizeof(struct usage)), \
	USAGE("old", (at) + SPACE_OLD * sizeof(struct usage)), \
	USAGE("humongous", (at) + SPACE_HUMONGOUS * sizeof(struct usage)), \
	USAGE("meta", (at) + SPACE_META * sizeof(struct usage))
/* clang-format on */

static const struct column pause_columns[] = {
	COMMON,
	{ "gc_id", AT(pause.gc_id) },
	{ "user_ns", AT(pause.user_ns) },
	{ "sys_ns", AT(pause.sys_ns) },
	{ "real_ns", AT(pause.real_ns) },
	SPACES(AT(pause.spaces)),
	{ "young_part_ns", AT(pause.young_part.duration_ns) },
	{ "young_part_young_after_bytes", AT(pause.young_part.young_after_bytes) },
	{ "young_part_old_after_bytes", AT(pause.young_part.old_after_bytes) },
	{ "desired_survivor_bytes", AT(pause.desired_survivor_bytes) },
	{ "tenuring_threshold", AT(pause.tenuring_threshold) },
	{ "max_tenuring_threshold", AT(pause.max_tenuring_threshold) },
	{ "workers", AT(pause.workers) },
	{ "tlab_waste_permille", AT(pause.tlab_waste_permille) },
	{ "old_free_bytes", AT(pause.old_free_bytes) },
	{ "largest_chunk_bytes", AT(pause.largest_chunk_bytes) },
	{ "failed_promotion_bytes", AT(pause.failed_promotion_bytes) },
	FILE_NAME,
	{ NULL, AT(pause.kind), CHOICE(WORD_KIND, pause_kind_names) },
	{ NULL, AT(pause.generation), CHOICE(WORD_GENERATION, generation_names) },
	{ NULL, AT(pause.marks), COLUMN_MARKS },
	{ NULL, AT(pause.cause), COLUMN_NAME, WORD_CAUSE },
	{ "ages", 0, COLUMN_AGES },
	{ "phases", 0, COLUMN_PHASES },
};

static const struct column effect_columns[] = {
	{ "allocated_bytes", offsetof(struct derived, allocated_bytes) },
	{ "promoted_bytes", offsetof(struct derived, promoted_bytes) },
	{ "live_bytes", offsetof(struct derived, live_bytes) },
	{ "guarantee_margin_bytes", offsetof(struct derived, guarantee_margin_bytes) },
	{ NULL, offsetof(struct derived, promotion_reason),
	  CHOICE(WORD_PROMOTION_REASON, promotion_reason_names) },
	{ NULL, offsetof(struct derived, guarantee),
	  CHOICE(WORD_GUARANTEE, guarantee_outcome_names) },
};

_Static_assert(COUNT_OF(pause_columns) + COUNT_OF(effect_columns) <= MAX_COLUMNS,
	       "a pause has the most columns");

static const struct column cycle_columns[] = {
	COMMON,
	{ "gc_id", AT(cycle.gc_id) },
	USAGE("heap", AT(cycle.heap)),
	USAGE("old", AT(cycle.old)),
	{ "meta_bytes", AT(cycle.meta_bytes) },
	{ "live_bytes", AT(cycle.live_bytes) },
	{ "allocated_bytes", AT(cycle.allocated_bytes) },
	{ "reclaimed_bytes", AT(cycle.reclaimed_bytes) },
	{ "promoted_bytes", AT(cycle.promoted_bytes) },
	FILE_NAME,
	{ NULL, AT(cycle.step), CHOICE(WORD_KIND, cycle_step_names) },
	{ NULL, AT(cycle.generation), CHOICE(WORD_GENERATION, generation_names) },
	{ NULL, AT(cycle.marks), COLUMN_MARKS },
	{ NULL, AT(cycle.name), COLUMN_NAME, WORD_NAME },
	{ NULL, AT(cycle.cause), COLUMN_NAME, WORD_CAUSE },
};

static const struct column safepoint_columns[] = {
	COMMON,
	{ "reach_ns", AT(safepoint.reach_ns) },
	FILE_NAME,
	{ NULL, AT(safepoint.operation), COLUMN_NAME, WORD_NAME },
};

static const struct column stall_columns[] = {
	COMMON,
	FILE_NAME,
	{ NULL, AT(stall.kind), CHOICE(WORD_KIND, stall_kind_names) },
	{ "thread", AT(stall.thread), COLUMN_TEXT },
};

static const struct column occupancy_columns[] = {
	COMMON,
	{ "used_bytes", AT(occupancy.used_bytes) },
	{ "capacity_bytes", AT(occupancy.capacity_bytes) },
	FILE_NAME,
	{ NULL, AT(occupancy.at_exit), COLUMN_FLAG },
};

static const struct column sample_columns[] = {
	COMMON,
	{ "young_count", AT(sample.young_count) },
	{ "young_ns", AT(sample.young_ns) },
	{ "full_count", AT(sample.full_count) },
	{ "full_ns", AT(sample.full_ns) },
	{ "concurrent_count", AT(sample.concurrent_count) },
	{ "concurrent_ns", AT(sample.concurrent_ns) },
	{ "old_permille", AT(sample.old_permille) },
	SPACES(AT(sample.spaces)),
	FILE_NAME,
	{ NULL, AT(sample.cause), COLUMN_NAME, WORD_CAUSE },
};

static const struct column fact_columns[] = {
	COMMON,
	{ "number", AT(fact.number) },
	FILE_NAME,
	{ NULL, AT(fact.key), CHOICE(WORD_KIND, fact_key_names) },
	{ "text", AT(fact.text), COLUMN_TEXT },
};

static const struct column notice_columns[] = {
	COMMON,
	FILE_NAME,
	{ NULL, AT(notice.kind), CHOICE(WORD_KIND, notice_kind_names) },
	{ "text", AT(notice.text), COLUMN_TEXT },
};

static const struct column unread_columns[] = {
	COMMON,
	FILE_NAME,
	{ "text", AT(unread_text), COLUMN_TEXT },
};

static const struct column common_columns[] = { COMMON, FILE_NAME };

const struct columns event_columns[EVENT_TYPE_COUNT] = {
	[EVENT_FACT] = { "fact_events", LIST(fact_columns) },
	[EVENT_PAUSE] = { "pause_events", LIST(pause_columns), "pause_details" },
	[EVENT_CYCLE] = { "cycle_events", LIST(cycle_columns) },
	[EVENT_SAFEPOINT] = { "safepoint_events", LIST(safepoint_columns) },
	[EVENT_STALL] = { "stall_events", LIST(stall_columns) },
	[EVENT_OCCUPANCY] = { "occupancy_events", LIST(occupancy_columns) },
	[EVENT_SAMPLE] = { "sample_events", LIST(sample_columns) },
	[EVENT_NOTICE] = { "notice_events", LIST(notice_columns) },
	[EVENT_TICK] = { "tick_events", LIST(common_columns) },
	[EVENT_GAP] = { "gap_events", LIST(common_columns) },
	[EVENT_UNREAD] = { "unread_events", LIST(unread_columns) },
};

const struct columns derived_columns = { NULL, LIST(effect_columns) };

#define LISTED_NAME " %s.%s "

char *column_set_text(const struct column_set *set)
{
	struct strbuf text = { 0 };

	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		for (size_t i = 0; i < event_columns[type].count; i++)
			if (set->bits[type] >> i & 1)
				strbuf_addf(&text, LISTED_NAME, event_columns[type].table,
					    event_columns[type].items[i].name);
	return strbuf_finish(&text);
}

static bool is_listed(const char *text, const char *table, const char *column)
{
	char name[80];

	snprintf(name, sizeof name, LISTED_NAME, table, column);
	return strstr(text, name);
}

struct column_set column_set_of(const char *text)
{
	struct column_set set = { 0 };

	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++) {
		const struct columns *columns = &event_columns[type];

		for (size_t i = 0; i < columns->count; i++)
			if (columns->items[i].name &&
			    (!text || is_listed(text, columns->table, columns->items[i].name)))
				set.bits[type] |= UINT64_C(1) << i;
	}
	return set;
}

#define NOT_IMPLIED (-1)

typedef int64_t converter(int64_t number, int64_t implied);

static int64_t shorten(int64_t number, int64_t implied)
{
	if (number == implied)
		return UNKNOWN;
	return known(number) ? number : NOT_IMPLIED;
}

static int64_t restore(int64_t number, int64_t implied)
{
	return number == NOT_IMPLIED && known(implied) ? UNKNOWN : known_or(number, implied);
}

static inline void convert(struct event *event, converter *apply)
{
	const struct usage *heap = &event->pause.spaces[SPACE_HEAP];
	const struct usage *young = &event->pause.spaces[SPACE_YOUNG];
	struct usage *old = &event->pause.spaces[SPACE_OLD];

	event->time_ns = apply(event->time_ns, event->uptime_ns);
	if (event->type != EVENT_PAUSE)
		return;
	old->before_bytes =
		apply(old->before_bytes, minus(heap->before_bytes, young->before_bytes));
	old->after_bytes = apply(old->after_bytes, minus(heap->after_bytes, young->after_bytes));
	old->capacity_bytes =
		apply(old->capacity_bytes, minus(heap->capacity_bytes, young->capacity_bytes));
}

void event_omit_implied(struct event *event)
{
	convert(event, shorten);
}

void event_restore_implied(struct event *event)
{
	convert(event, restore);
}
