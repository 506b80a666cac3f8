#include "advice/profile.h"

#include "analysis/scene.h"

#include <stdlib.h>
#include <string.h>

static void forget_the_heap(struct profile *profile)
{
	profile->heap_bytes = profile->young_bytes = profile->last_allocated_bytes = UNKNOWN;
	profile->keeping = profile->after_full = false;
}

struct profile *profile_new(void)
{
	struct profile *profile = xcalloc(1, sizeof *profile);

	profile->stride = 1;
	profile->live_bytes = profile->max_tenuring_threshold = UNKNOWN;
	profile->peak_promoted_bytes = profile->peak_after_full_bytes = UNKNOWN;
	profile->peak_meta_capacity_bytes = UNKNOWN;
	profile->least_young_capacity_bytes = profile->most_young_capacity_bytes = UNKNOWN;
	forget_the_heap(profile);
	return profile;
}

void profile_free(struct profile *profile)
{
	if (profile)
		free(profile->items);
	free(profile);
}

static bool has_measurement(const struct filling *block)
{
	for (size_t i = 0; i < BLOCK_FILLINGS; i++)
		if (block[i].measured)
			return true;
	return false;
}

static void drop_every_other_block(struct profile *profile)
{
	struct filling *items = profile->items;

	profile->newly_measured |= has_measurement(&items[MAX_FILLINGS - BLOCK_FILLINGS]);
	profile->count = MAX_FILLINGS / 2;
	profile->stride *= 2;
	for (size_t at = BLOCK_FILLINGS; at < profile->count; at += BLOCK_FILLINGS) {
		bool measured = has_measurement(&items[2 * at - BLOCK_FILLINGS]);

		memcpy(&items[at], &items[2 * at], BLOCK_FILLINGS * sizeof *items);
		items[at].follows = false;
		items[at].measured |= measured;
	}
}

static bool keeps_next(struct profile *profile)
{
	/* The stride is a power of two. */
	if ((profile->fillings++ / BLOCK_FILLINGS & (profile->stride - 1)) != 0)
		return false;
	if (profile->count == MAX_FILLINGS) {
		drop_every_other_block(profile);
		profile->keeping = false;
	}
	return true;
}

static float size(int64_t bytes)
{
	return (float)real(bytes);
}

/* Where all of eden survives the heap does not shrink, but a skipped collection takes no time. */
static bool completed_young(const struct event *event, const struct effect *effect)
{
	const struct pause *pause = &event->pause;
	const struct usage *heap = &pause->spaces[SPACE_HEAP];

	if (known(effect->promoted_bytes))
		return true;
	return pause->kind == PAUSE_YOUNG && !has_failed(pause) &&
	       !known(pause->spaces[SPACE_OLD].after_bytes) &&
	       (heap->after_bytes != heap->before_bytes || event->duration_ns > NS_PER_MS);
}

/* Without details, a failed promotion shows only as a heap that grows before a full collection. */
static void note_full_after(struct filling *filling)
{
	if (filling->copied && isnan(filling->promoted) &&
	    filling->heap_after >= filling->heap_start + filling->allocated) {
		filling->copied = false;
		filling->failed = true;
	}
}

static void keep(struct profile *profile, const struct event *event, const struct effect *effect)
{
	const struct pause *pause = &event->pause;
	const struct usage *spaces = pause->spaces;
	bool nested = pause->kind != PAUSE_YOUNG;
	struct filling *filling = APPEND(profile);
	int64_t young_after_bytes = spaces[SPACE_YOUNG].after_bytes;

	if (nested)
		young_after_bytes =
			known_or(pause->young_part.young_after_bytes, young_after_bytes);
	*filling = (struct filling){
		.allocated = size(effect->allocated_bytes),
		.direct = size(known_or(effect->direct_old_bytes, 0)),
		.heap_start = size(profile->heap_bytes),
		.heap_after = size(spaces[SPACE_HEAP].after_bytes),
		.heap_capacity = size(spaces[SPACE_HEAP].capacity_bytes),
		.young_start = size(profile->young_bytes),
		.young_before = size(spaces[SPACE_YOUNG].before_bytes),
		.young_after = size(young_after_bytes),
		.young_capacity = size(spaces[SPACE_YOUNG].capacity_bytes),
		.old_start = size(spaces[SPACE_OLD].before_bytes),
		.old_capacity = size(spaces[SPACE_OLD].capacity_bytes),
		.promoted = size(effect->promoted_bytes),
		.desired_survivor = size(pause->desired_survivor_bytes),
		.threshold = size(pause->tenuring_threshold),
		.pause_ns = size(nested ? pause->young_part.duration_ns : event->duration_ns),
		.has_ages = pause->age_count > 0,
		.follows = profile->keeping,
		.after_full = profile->after_full,
		.copied = completed_young(event, effect),
		.failed = has_failed(pause),
		.early = !is_for_space(profile->cause) || pause->kind == PAUSE_REMARK,
	};
	for (size_t age = 0; age < pause->age_count && age < OLDEST_AGE; age++)
		filling->ages[age] = size(pause->age_bytes[age]);
}

static void add_to_totals(struct profile *profile, const struct event *event,
			  const struct effect *effect)
{
	const struct pause *pause = &event->pause;
	int64_t capacity_bytes = pause->spaces[SPACE_YOUNG].capacity_bytes;

	if (!is_for_space(profile->cause) && pause->kind != PAUSE_REMARK) {
		sum_add(pause->kind == PAUSE_FULL ? &profile->forced_fulls_ns
						  : &profile->forced_youngs_ns,
			event->duration_ns);
	} else if (pause->kind == PAUSE_FULL) {
		sum_add(&profile->fulls_ns, event->duration_ns);
		sum_add(&profile->fulls_live_bytes, effect->live_bytes);
	}
	profile->allocated_bytes += (double)known_or(effect->allocated_bytes, 0);
	profile->peak_promoted_bytes = larger(profile->peak_promoted_bytes, effect->promoted_bytes);
	if (pause->kind == PAUSE_FULL)
		profile->peak_after_full_bytes =
			larger(profile->peak_after_full_bytes, effect->live_bytes);
	/* JDK 8 and 11 print the reserved gigabyte in place of what is committed. */
	if (pause->spaces[SPACE_META].capacity_bytes < GB)
		profile->peak_meta_capacity_bytes =
			larger(profile->peak_meta_capacity_bytes,
			       pause->spaces[SPACE_META].capacity_bytes);
	profile->least_young_capacity_bytes =
		smaller(profile->least_young_capacity_bytes, capacity_bytes);
	profile->most_young_capacity_bytes =
		larger(profile->most_young_capacity_bytes, capacity_bytes);
	profile->max_tenuring_threshold =
		known_or(pause->max_tenuring_threshold, profile->max_tenuring_threshold);
	profile->prints_threshold |= known(pause->tenuring_threshold);
	profile->full_after_young |= effect->guarantee == GUARANTEE_FULL_AFTER_YOUNG;
}

static void take_collection(struct profile *profile, const struct event *event,
			    const struct effect *effect)
{
	const struct pause *pause = &event->pause;
	bool full = pause->kind == PAUSE_FULL;
	bool sequel =
		full && real(effect->allocated_bytes) <= real(profile->last_allocated_bytes) / 16;

	add_to_totals(profile, event, effect);
	if (!sequel && effect->allocated_bytes > 0) {
		bool kept = keeps_next(profile);

		if (kept)
			keep(profile, event, effect);
		profile->keeping = kept;
		profile->last_allocated_bytes = effect->allocated_bytes;
	}
	profile->heap_bytes = pause->spaces[SPACE_HEAP].after_bytes;
	profile->young_bytes = pause->spaces[SPACE_YOUNG].after_bytes;
	profile->after_full = full;
	if (profile->keeping) {
		struct filling *filling = &profile->items[profile->count - 1];

		filling->live = size(profile->live_bytes);
		filling->measured |= profile->newly_measured;
		profile->newly_measured = false;
		if (sequel)
			note_full_after(filling);
		filling->full |= full;
		filling->forced_full |= full && !is_for_space(profile->cause);
	}
}

static void take_pause(struct profile *profile, const struct event *event,
		       const struct effect *effect)
{
	const struct pause *pause = &event->pause;
	bool scavenges = pause->kind == PAUSE_REMARK && pause->marks & MARK_HOLDS_YOUNG;

	if (pause->kind == PAUSE_INITIAL_MARK)
		sum_add(&profile->old_at_cycle_start_bytes, pause->spaces[SPACE_OLD].before_bytes);
	if (pause->kind == PAUSE_INITIAL_MARK || pause->kind == PAUSE_REMARK)
		sum_add(&profile->cycle_pauses_ns, event->duration_ns);
	profile->scavenges_in_remark |= scavenges;
	if (pause->kind > PAUSE_FULL && !scavenges)
		return;
	/* Causes are interned. */
	if (pause->cause != profile->cause_text) {
		profile->cause_text = pause->cause;
		profile->cause = cause_of(pause->cause);
	}
	take_collection(profile, event, effect);
}

void profile_take(struct profile *profile, const struct event *event, const struct effect *effect)
{
	if (known(effect->live_bytes)) {
		profile->live_bytes = effect->live_bytes;
		profile->newly_measured = true;
	}
	if (event->type == EVENT_PAUSE)
		take_pause(profile, event, effect);
	else if (event->type == EVENT_GAP)
		forget_the_heap(profile);
}
