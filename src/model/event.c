#include "model/event.h"

#define NO_USAGE                          \
	{                                 \
		UNKNOWN, UNKNOWN, UNKNOWN \
	}
#define NO_SPACES                                                                    \
	{                                                                            \
		NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE, NO_USAGE \
	}

/* Field by field: copying a blank of this size starts with a slow block fill. */
static void clear_pause(struct pause *pause)
{
	pause->kind = PAUSE_YOUNG;
	pause->generation = GENERATION_ALL;
	pause->marks = 0;
	pause->cause = NULL;
	pause->gc_id = pause->user_ns = pause->sys_ns = pause->real_ns = UNKNOWN;
	for (size_t i = 0; i < SPACE_COUNT; i++)
		pause->spaces[i] = (struct usage){ UNKNOWN, UNKNOWN, UNKNOWN };
	pause->young_part.duration_ns = UNKNOWN;
	pause->young_part.young_after_bytes = pause->young_part.old_after_bytes = UNKNOWN;
	pause->desired_survivor_bytes = UNKNOWN;
	pause->tenuring_threshold = pause->max_tenuring_threshold = UNKNOWN;
	pause->age_count = pause->phase_count = 0;
	pause->age_bytes = NULL;
	pause->phases = NULL;
	pause->workers = pause->tlab_waste_permille = UNKNOWN;
	pause->old_free_bytes = pause->largest_chunk_bytes = pause->failed_promotion_bytes =
		UNKNOWN;
}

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
		clear_pause(&event->pause);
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
	[FACT_WORK] = "work",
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
	[FACT_TRIMMED_AT] = "trimmed_at",
	[FACT_ZONE] = "utc_offset_s",
};
