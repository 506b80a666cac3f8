#include "model/event.h"

#define NO_USAGE                          \
	{                                 \
		UNKNOWN, UNKNOWN, UNKNOWN \
	}
#define NO_SPACES                                                                    \
	{                                                                            \
		NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE \
	}

static const struct pause blank_pause = {
	.gc_id = UNKNOWN,
	.user_ns = UNKNOWN,
	.sys_ns = UNKNOWN,
	.real_ns = UNKNOWN,
	.spaces = NO_SPACES,
	.young_part = { UNKNOWN, UNKNOWN, UNKNOWN },
	.desired_survivor_bytes = UNKNOWN,
	.tenuring_threshold = UNKNOWN,
	.max_tenuring_threshold = UNKNOWN,
	.workers = UNKNOWN,
	.tlab_waste_permille = UNKNOWN,
	.old_free_bytes = UNKNOWN,
	.largest_chunk_bytes = UNKNOWN,
	.failed_promotion_bytes = UNKNOWN,
};

static const struct cycle blank_cycle = {
	.gc_id = UNKNOWN,
	.heap = NO_USAGE,
	.old = NO_USAGE,
	.meta_bytes = UNKNOWN,
	.live_bytes = UNKNOWN,
	.allocated_bytes = UNKNOWN,
	.reclaimed_bytes = UNKNOWN,
	.promoted_bytes = UNKNOWN,
};

static const struct sample blank_sample = {
	UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, NO_SPACES, UNKNOWN, NULL,
};

void event_init(struct event *event, enum event_type type)
{
	event->type = type;
	event->time_ns = event->uptime_ns = event->wall_ns = event->duration_ns = UNKNOWN;
	event->place = (struct place){ NULL, UNKNOWN };
	switch (type) {
	case EVENT_PAUSE:
		event->pause = blank_pause;
		break;
	case EVENT_CYCLE:
		event->cycle = blank_cycle;
		break;
	case EVENT_SAMPLE:
		event->sample = blank_sample;
		break;
	case EVENT_FACT:
		event->fact = (struct fact){ .number = UNKNOWN };
		break;
	case EVENT_SAFEPOINT:
		event->safepoint = (struct safepoint){ .reach_ns = UNKNOWN };
		break;
	case EVENT_OCCUPANCY:
		event->occupancy = (struct occupancy){ UNKNOWN, UNKNOWN, false };
		break;
	case EVENT_STALL:
		event->stall = (struct stall){ 0 };
		break;
	case EVENT_NOTICE:
		event->notice = (struct notice){ 0 };
		break;
	default:
		event->unread_text = NULL;
	}
}

const char *const pause_kind_names[PAUSE_KIND_COUNT] = {
	[PAUSE_YOUNG] = "young",
	[PAUSE_MIXED] = "mixed",
	[PAUSE_FULL] = "full",
	[PAUSE_INITIAL_MARK] = "initial-mark",
	[PAUSE_REMARK] = "remark",
	[PAUSE_CLEANUP] = "cleanup",
	[PAUSE_MARK_START] = "mark-start",
	[PAUSE_MARK_END] = "mark-end",
	[PAUSE_RELOCATE_START] = "relocate-start",
	[PAUSE_FINAL_MARK] = "final-mark",
	[PAUSE_INIT_UPDATE_REFS] = "init-update-refs",
	[PAUSE_FINAL_UPDATE_REFS] = "final-update-refs",
	[PAUSE_FINAL_ROOTS] = "final-roots",
	[PAUSE_DEGENERATED] = "degenerated",
	[PAUSE_OTHER] = "other",
};

const char *const space_names[SPACE_COUNT] = {
	[SPACE_HEAP] = "heap",	       [SPACE_YOUNG] = "young", [SPACE_EDEN] = "eden",
	[SPACE_SURVIVOR] = "survivor", [SPACE_OLD] = "old",	[SPACE_HUMONGOUS] = "humongous",
	[SPACE_META] = "meta",
};

const char *const cycle_step_names[STEP_COUNT] = {
	[STEP_WHOLE] = "whole",	    [STEP_MARK] = "mark",   [STEP_SWEEP] = "sweep",
	[STEP_CLEANUP] = "cleanup", [STEP_OTHER] = "other",
};

const char *const fact_key_names[FACT_KEY_COUNT] = {
	[FACT_FORMAT] = "format",
	[FACT_COLLECTOR] = "collector",
	[FACT_VERSION] = "version",
	[FACT_JDK_AT_LEAST] = "jdk_at_least",
	[FACT_JDK_AT_MOST] = "jdk_at_most",
	[FACT_FLAGS] = "flags",
	[FACT_GIVEN_FLAGS] = "given_flags",
	[FACT_STARTED_AT] = "started_at",
	[FACT_FROM_START] = "from_start",
	[FACT_HOST] = "host",
	[FACT_PID] = "pid",
	[FACT_CPUS] = "cpus",
	[FACT_MEMORY_BYTES] = "memory_bytes",
	[FACT_HEAP_INITIAL_BYTES] = "heap_initial_bytes",
	[FACT_HEAP_MAX_BYTES] = "heap_max_bytes",
	[FACT_REGION_BYTES] = "region_bytes",
	[FACT_EDEN_BYTES] = "eden_bytes",
	[FACT_SURVIVOR_BYTES] = "survivor_bytes",
	[FACT_YOUNG_MAX_BYTES] = "young_max_bytes",
	[FACT_OLD_MAX_BYTES] = "old_max_bytes",
	[FACT_PARALLEL_WORKERS] = "parallel_workers",
	[FACT_CONCURRENT_WORKERS] = "concurrent_workers",
	[FACT_GENERATIONAL] = "generational",
	[FACT_PERMGEN] = "permgen",
};
