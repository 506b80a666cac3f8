#include "study/live.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A pause that has been open for less than this may only be waiting for our next look. */
#define OPEN_PAUSE_NS (500 * NS_PER_MS)

static void *begin(struct observer *observer)
{
	struct live *live = xcalloc(1, sizeof *live);

	live->watcher = (struct watcher *)observer;
	live->first_ns = live->last_ns = live->reported_ns = UNKNOWN;
	live->heard_at_ns = live->watcher->now_ns;
	live->heap_step_ns = NS_PER_S / 10;
	return live;
}

static void add_activity(struct activity *sum, const struct activity *part)
{
	sum->event_count += part->event_count;
	sum->pause_count += part->pause_count;
	sum->full_count += part->full_count;
	sum->stall_count += part->stall_count;
	sum->paused_ns = known_or(plus(sum->paused_ns, part->paused_ns), INT64_MAX);
	sum->gap_ns = known_or(plus(sum->gap_ns, part->gap_ns), INT64_MAX);
	sum->allocated_bytes =
		known_or(plus(sum->allocated_bytes, part->allocated_bytes), INT64_MAX);
	sum->allocation_ns = known_or(plus(sum->allocation_ns, part->allocation_ns), INT64_MAX);
	sum->longest_ns = max_known(sum->longest_ns, part->longest_ns);
	if (part->heap_after_bytes > 0)
		sum->heap_after_bytes = part->heap_after_bytes;
}

/* jstat never sees the heap just after a collection; what lies outside eden comes nearest. */
static void take_sample(struct live *live, const struct sample *sample,
			const struct derived *derived, struct activity *one)
{
	one->pause_count = max_known(derived->sampled_count, 0);
	one->full_count = max_known(derived->sampled_full_count, 0);
	one->paused_ns = max_known(derived->sampled_ns, 0);
	if (known_or(derived->sampled_count, sample_pauses(sample)) > 0)
		one->heap_after_bytes = max_known(minus(sample->spaces[SPACE_HEAP].after_bytes,
							sample->spaces[SPACE_EDEN].after_bytes),
						  0);
	live->shows_pauses |= known(sample_pauses(sample));
}

static struct activity activity_of(struct live *live, const struct event *event,
				   const struct derived *derived)
{
	struct activity one = { .event_count = 1 };

	/* A heap that is printed as 0M has had its collection too. */
	if (known(heap_after_gc_bytes(event)))
		one.heap_after_bytes = max_known(heap_after_gc_bytes(event), 1);
	if (known(derived->allocated_bytes) && derived->interval_ns > 0) {
		one.allocated_bytes = derived->allocated_bytes;
		one.allocation_ns = derived->interval_ns;
	}
	one.stall_count = event->type == EVENT_STALL && event->stall.kind != STALL_PACING;
	if (event->type == EVENT_GAP)
		one.gap_ns = known_or(event->duration_ns, 0);
	if (event->type == EVENT_SAMPLE)
		take_sample(live, &event->sample, derived, &one);
	if (event->type == EVENT_PAUSE) {
		one.pause_count = 1;
		one.full_count = event->pause.kind == PAUSE_FULL;
		one.paused_ns = one.longest_ns = event->duration_ns;
		live->shows_pauses = true;
	}
	return one;
}

/* An event counts in the second in which it ends, and its time in each second that it lasted. */
static void add_to_seconds(struct live *live, struct activity one, int64_t end_ns)
{
	int64_t paused_ns = one.paused_ns, gap_ns = one.gap_ns;
	int64_t oldest = max_known(live->last_ns / NS_PER_S - RECENT_SECONDS + 1, 0);

	for (int64_t second = end_ns / NS_PER_S; second >= oldest; second--) {
		int64_t room_ns = min_known(end_ns - second * NS_PER_S, NS_PER_S);
		struct activity *activity = &live->recent[second % RECENT_SECONDS].activity;

		if (live->recent[second % RECENT_SECONDS].second != second)
			*activity = (struct activity){ 0 };
		live->recent[second % RECENT_SECONDS].second = second;
		paused_ns -= one.paused_ns = min_known(paused_ns, room_ns);
		gap_ns -= one.gap_ns = min_known(gap_ns, room_ns);
		add_activity(activity, &one);
		if (paused_ns == 0 && gap_ns == 0)
			break;
		one = (struct activity){ 0 };
	}
}

static int64_t lower_heap(int64_t a, int64_t b)
{
	return a > 0 && (b == 0 || a < b) ? a : b;
}

static void add_to_history(struct live *live, int64_t bytes, int64_t end_ns)
{
	int64_t *history = live->heap_history, since_ns = max_known(end_ns - live->first_ns, 0);

	for (; since_ns / live->heap_step_ns >= HEAP_HISTORY_SLOTS; live->heap_step_ns *= 2)
		for (size_t i = 0; i < HEAP_HISTORY_SLOTS; i++)
			history[i] = 2 * i < HEAP_HISTORY_SLOTS
					     ? lower_heap(history[2 * i], history[2 * i + 1])
					     : 0;
	history += since_ns / live->heap_step_ns;
	*history = lower_heap(*history, bytes);
}

static void reach(struct live *live, int64_t time_ns)
{
	if (time_ns > live->last_ns || !known(live->last_ns))
		live->heard_at_ns = live->watcher->now_ns;
	live->last_ns = max_known(live->last_ns, time_ns);
}

static void take(struct study *study, const struct event *event, const struct derived *derived)
{
	struct live *live = study->observed;
	int64_t end_ns = event_end_ns(event);
	struct activity one;

	live->is_stale = true;
	if (event->type == EVENT_FACT)
		return;
	if (event->place.file && (!live->file || strcmp(live->file, event->place.file) != 0)) {
		free(live->file);
		live->file = xstrdup(event->place.file);
	}
	one = activity_of(live, event, derived);
	add_activity(&live->unreported, &one);
	if (one.heap_after_bytes > 0)
		live->heap_after_bytes = one.heap_after_bytes;
	reach(live, end_ns);
	if (end_ns < 0)
		return;
	live->first_ns = known_or(live->first_ns, event->time_ns);
	add_to_seconds(live, one, end_ns);
	if (one.heap_after_bytes > 0)
		add_to_history(live, one.heap_after_bytes, end_ns);
}

static void release(void *observed)
{
	struct live *live = observed;

	free(live->file);
	free(live);
}

void watcher_init(struct watcher *watcher, int64_t now_ns)
{
	*watcher = (struct watcher){ { begin, take, NULL, release }, now_ns };
}

void live_update(struct study *study, const char *open_pause, int64_t open_pause_ns)
{
	struct live *live = study->observed;

	if (open_pause && known(open_pause_ns))
		reach(live, open_pause_ns);
	live->open_pause = live_silence_ns(live) >= OPEN_PAUSE_NS ? open_pause : NULL;
	if (study->analysis && (live->is_stale || !study->diagnosis))
		study_diagnose(study);
	live->is_stale = false;
}

static int64_t log_now_ns(const struct live *live)
{
	return plus(live->last_ns, live_silence_ns(live));
}

static const struct activity *second_ago(const struct live *live, int64_t ago)
{
	static const struct activity none;
	int64_t second = log_now_ns(live) / NS_PER_S - ago;

	return second >= 0 && live->recent[second % RECENT_SECONDS].second == second
		       ? &live->recent[second % RECENT_SECONDS].activity
		       : &none;
}

struct activity live_last_minute(const struct live *live)
{
	int64_t now_ns = log_now_ns(live);
	struct activity sum = { 0 };

	if (!known(live->first_ns) || !known(now_ns))
		return sum;
	for (int64_t ago = RECENT_SECONDS - 1; ago >= 0; ago--)
		add_activity(&sum, second_ago(live, ago));
	sum.span_ns = min_known(now_ns - live->first_ns,
				(RECENT_SECONDS - 1) * NS_PER_S + now_ns % NS_PER_S) -
		      sum.gap_ns;
	if (live->open_pause)
		sum.paused_ns += live_silence_ns(live);
	return sum;
}

void live_recent_heap(const struct live *live, int64_t bytes[RECENT_SECONDS])
{
	for (int64_t i = 0; i < RECENT_SECONDS; i++)
		bytes[i] = second_ago(live, RECENT_SECONDS - 1 - i)->heap_after_bytes;
}

/* It spans from one report's last event to the next one's, so a pause falls in it with its time. */
struct activity live_take_unreported(struct live *live)
{
	struct activity activity = live->unreported;
	int64_t span_ns = minus(live->last_ns, known_or(live->reported_ns, live->first_ns));

	activity.span_ns = max_known(minus(span_ns, activity.gap_ns), 0);
	if (activity.event_count > 0)
		live->reported_ns = live->last_ns;
	live->unreported = (struct activity){ 0 };
	return activity;
}

const struct finding *live_take_finding(struct study *study)
{
	struct live *live = study->observed;

	for (size_t i = 0; i < study->diagnosis->findings.count; i++) {
		const struct finding *finding = &study->diagnosis->findings.items[i];
		enum finding_id id = finding_named(finding->id);

		if (id != FINDING_THIN_LOG && live->told_severities[id] <= (int)finding->severity) {
			live->told_severities[id] = (int)finding->severity + 1;
			return finding;
		}
	}
	return NULL;
}
