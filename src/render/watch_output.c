#include "render/watch_output.h"

#include "base/short_text.h"
#include "base/stats.h"
#include "render/template.h"
#include "render/view/run.h"
#include "study/phrases.h"

/* The columns of a sparkline's row that its label and its scale take. */
#define BESIDE_SPARKLINE 27
/* The first pause alone says nothing of the time around it. */
#define SHORTEST_SPAN_NS (500 * NS_PER_MS)
#define LONG_SILENCE_NS (10 * NS_PER_S)

static void put_cell(json_t *view, enum figure figure, double value)
{
	view_put(view, figure_table[figure].name,
		 isfinite(value) ? figure_words(figure, value).text : NULL);
}

/* A silent log may be that of a dead JVM, so silence is no full throughput. */
static void put_activity(json_t *view, const struct study *study, struct activity activity)
{
	bool has_news = activity.event_count > 0 || activity.paused_ns > 0;
	double paused = ratio((double)activity.paused_ns, (double)activity.span_ns);
	double count = (double)activity.pause_count;

	put_cell(view, FIGURE_ALLOCATION_BYTES_PER_S,
		 ratio((double)activity.allocated_bytes, to_s((double)activity.allocation_ns)));
	if (activity.stall_count > 0)
		view_put(view, "stalls", human_count((double)activity.stall_count).text);
	/* Until its first pause, a log may be one that leaves them out. */
	if (!live_of(study)->shows_pauses)
		return;
	put_cell(view, FIGURE_PAUSE_COUNT, count);
	if (has_news && activity.span_ns >= SHORTEST_SPAN_NS)
		put_cell(view, FIGURE_THROUGHPUT_PCT, 100 * (1 - min(paused, 1)));
	/* jstat counts the cycles of CMS among them. */
	if (!isnan(study->diagnosis->figures[FIGURE_FULL_COUNT]))
		put_cell(view, FIGURE_FULL_COUNT, (double)activity.full_count);
	if (!live_of(study)->open_pause)
		put_cell(view, FIGURE_PAUSE_MEAN_MS,
			 to_ms(ratio((double)activity.paused_ns, count)));
	if (activity.longest_ns > 0)
		put_cell(view, FIGURE_PAUSE_MAX_MS, to_ms((double)activity.longest_ns));
}

static void put_whole_run(json_t *view, const struct study *study)
{
	static const enum figure of_pauses[] = { FIGURE_THROUGHPUT_PCT, FIGURE_PAUSE_COUNT,
						 FIGURE_FULL_COUNT, FIGURE_PAUSE_MEAN_MS,
						 FIGURE_PAUSE_MAX_MS };
	const double *figures = study->diagnosis->figures;

	put_cell(view, FIGURE_ALLOCATION_BYTES_PER_S, figures[FIGURE_ALLOCATION_BYTES_PER_S]);
	for (size_t i = 0; i < COUNT_OF(of_pauses) && live_of(study)->shows_pauses; i++)
		put_cell(view, of_pauses[i], figures[of_pauses[i]]);
	if (!isnan(figures[FIGURE_PAUSE_P99_MS]))
		view_put(view, "p99", figure_reading(study->diagnosis, FIGURE_PAUSE_P99_MS).text);
}

static void put_state(json_t *view, const struct study *study, int64_t notable_silence_ns)
{
	const struct live *live = live_of(study);
	struct short_text silence = human_duration((double)live_silence_ns(live));
	struct run named = study->run;

	named.first_file = live->file;
	view_give(view, "name", run_name(&named));
	view_put(view, "heap",
		 live->heap_after_bytes == 0   ? NULL
		 : live->heap_after_bytes == 1 ? "under 1 MB"
					       : human_bytes((double)live->heap_after_bytes).text);
	view_put(view, "state_style", live->open_pause ? "critical" : "warning");
	if (live->open_pause)
		view_putf(view, "state", "inside %s for %s", live->open_pause, silence.text);
	else if (study->diagnosis->ran_to_end)
		view_putf(view, "state", "the JVM exited %s ago", silence.text);
	else if (live_silence_ns(live) >= notable_silence_ns)
		view_putf(view, "state", "nothing logged for %s", silence.text);
}

/* From zero, so that noise looks like noise. A column without a collection repeats the last. */
static void put_sparkline(json_t *view, const int64_t *bytes, int64_t count, int64_t width)
{
	/* A full block would run into the row above. */
	static const char *const bars[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇" };
	struct strbuf line = { 0 };
	int64_t most = 0, last = 0;

	for (int64_t i = 0; i < count; i++)
		most = max_known(most, bytes[i]);
	for (int64_t column = 0; column < width && most > 1; column++) {
		int64_t first = column * count / width, highest = 0;

		for (int64_t i = first; i == first || i < (column + 1) * count / width; i++)
			highest = max_known(highest, bytes[i]);
		last = highest > 0 ? highest : last;
		strbuf_addf(&line, "%s",
			    last > 0 ? bars[(last * (int64_t)COUNT_OF(bars) - 1) / most] : " ");
	}
	view_give(view, "sparkline", line.text);
	view_bytes(view, "top", most);
}

static void put_sparklines(json_t *minute, json_t *whole, const struct live *live, int columns)
{
	int64_t recent[RECENT_SECONDS], slots = HEAP_HISTORY_SLOTS;

	while (slots > 1 && live->heap_history[slots - 1] == 0)
		slots--;
	live_recent_heap(live, recent);
	put_sparkline(minute, recent, RECENT_SECONDS, columns - BESIDE_SPARKLINE);
	put_sparkline(whole, live->heap_history, slots, columns - BESIDE_SPARKLINE);
}

static void put_screen_run(json_t *view, const struct study *study, int columns)
{
	const struct live *live = live_of(study);
	const struct diagnosis *diagnosis = study->diagnosis;
	json_t *minute = view_add(view, "rows"), *whole = view_add(view, "rows");

	put_run_heading(view, study, "");
	put_state(view, study, LONG_SILENCE_NS);
	view_bytes(view, "heap_max", to_int(diagnosis->figures[FIGURE_HEAP_MAX_BYTES]));
	json_put(view, "minute", json_incref(minute));
	view_put(minute, "label", "Last minute");
	if (known(live->first_ns))
		put_activity(minute, study, live_last_minute(live));
	view_put(whole, "label",
		 study->run.facts[FACT_FROM_START] == 1 || study->run.format == FORMAT_JSTAT
			 ? "Whole run"
			 : "Whole log");
	put_whole_run(whole, study);
	put_sparklines(minute, whole, live, columns);
	for (size_t i = 0; i < diagnosis->findings.count; i++)
		if (&diagnosis->findings.items[i] != thin_log_finding(diagnosis))
			put_finding(view_add(view, "findings"), study,
				    &diagnosis->findings.items[i]);
}

void watch_print_screen(const struct studies *studies, struct terminal *terminal)
{
	json_t *view = json_object();
	size_t open = 0;

	for (size_t i = 0; i < studies->count; i++) {
		if (studies->items[i]->analysis) {
			put_screen_run(view_add(view, "runs"), studies->items[i], terminal->width);
			open++;
		}
	}
	view_flag(view, "is_fleet", open > 1);
	view_flag(view, "has_restarted", open < studies->count);
	text_fill("{{>watch.txt}}", view, terminal);
}

void watch_print_lines(struct study *study, bool ends_interval, int64_t wall_ns,
		       struct terminal *terminal)
{
	struct live *live = live_of(study);
	json_t *view = json_object();
	const struct finding *finding;

	view_put(view, "time", date_to_the_second(wall_ns).text);
	put_state(view, study, live->unreported.event_count > 0 ? LONG_SILENCE_NS : 0);
	if (!live->is_announced)
		view_give(view, "description", run_description(study));
	live->is_announced = true;
	if (live->unreported.event_count > 0 && (ends_interval || !study->analysis)) {
		struct activity activity = live_take_unreported(live);
		json_t *interval = view_add(view, "interval");

		put_activity(interval, study, activity);
		view_put(interval, "span",
			 activity.span_ns > 0 ? human_duration((double)activity.span_ns).text
					      : NULL);
	} else if (ends_interval && study->analysis) {
		view_flag(view, "is_silent", true);
	}
	while ((finding = live_take_finding(study)))
		put_finding(view_add(view, "findings"), study, finding);
	text_fill("{{>watch_lines.txt}}", view, terminal);
}
