#include "render/size_output.h"

#include "base/stats.h"
#include "hotspot/collector.h"
#include "render/summary_json.h"
#include "render/template.h"
#include "render/view/run.h"
#include "render/whatif_output.h"
#include "study/phrases.h"

#include <stdlib.h>

static void put_size(json_t *view, const char *key, double bytes)
{
	view_bytes(view, key, to_int(bytes));
}

static void add_row(json_t *view, const struct sizing *sizing, const struct size_point *point)
{
	json_t *row = view_add(view, "rows");
	struct strbuf marks = { 0 };
	double pct = point->gc_time_pct.estimate;

	put_size(row, "heap", point->heap);
	view_put(row, "fit", heap_fit_names[point->fit]);
	view_put(row, "style", fit_style(point->fit));
	if (!isnan(point->collections.estimate))
		view_put(row, "collections", human_count(point->collections.estimate).text);
	if (!isnan(point->pause_total_ms.estimate))
		view_put(row, "pauses",
			 human_duration(point->pause_total_ms.estimate * NS_PER_MS).text);
	if (!isnan(pct))
		view_putf(row, "time", "%.*f%%", pct < 1 ? 2 : pct < 10, pct);
	if (point->heap == sizing->smallest_safe)
		strbuf_join(&marks, ", ", "smallest safe");
	if (point->heap == sizing->ample)
		strbuf_join(&marks, ", ", "ample");
	if (point->heap == sizing->present)
		strbuf_join(&marks, ", ", "as logged");
	view_give(row, "marks", marks.text);
}

static const char *standing_of(const struct sizing *sizing)
{
	if (isnan(sizing->present + sizing->smallest_safe))
		return NULL;
	if (sizing->present < sizing->smallest_safe)
		return "below-safe";
	return sizing->present > sizing->ample ? "beyond-ample" : "safe";
}

static void add_container(json_t *view, const struct size_answer *answer, const char *title,
			  const struct container_choice *choice)
{
	json_t *row = view_add(view, "choices");

	view_put(row, "title", title);
	put_size(row, "heap", choice->heap);
	put_size(row, "limit", choice->limit);
	view_give(row, "flags", container_flags(&answer->study->run, choice));
}

static void put_container(json_t *answer_view, const struct size_answer *answer)
{
	const struct container_plan *plan = answer->container;
	json_t *view = view_add(answer_view, "container");

	put_size(view, "present_limit", plan->present_limit);
	put_size(view, "room", plan->largest_heap > 0 ? plan->largest_heap : NAN);
	view_flag(view, "is_too_small", plan->advised.limit > plan->present_limit);
	add_container(view, answer, "Set", &plan->advised);
	if (plan->smallest.limit < plan->advised.limit)
		add_container(view, answer, "Or at the least,", &plan->smallest);
	put_size(view, "outside", native_memory_beside(&plan->native, plan->advised.heap));
	put_size(view, "metaspace", plan->native.metaspace);
	view_number(view, "tables_pct", to_int(round(100 * plan->native.heap_share)));
	view_flag(view, "is_measured", plan->native.is_measured);
}

void size_print(const struct size_answer *answer, struct terminal *terminal)
{
	const struct sizing *sizing = &answer->sizing;
	const struct study *study = answer->study;
	const char *standing = standing_of(sizing);
	json_t *view = json_object();

	view_give(view, "name", run_name(&study->run));
	view_give(view, "description", run_description(study));
	view_number(view, "run_count",
		    answer->run_count > 1 ? (int64_t)answer->run_count : UNKNOWN);
	put_size(view, "smallest", sizing->smallest_safe);
	view_put(view, "smallest_flags", sizing->smallest_flags);
	put_size(view, "ample", sizing->ample);
	put_size(view, "present", sizing->present);
	put_size(view, "live", study->demand.live_high);
	view_flag(view, "is_stated", study->demand.heap_is_stated);
	view_flag(view, "has_mixed", study->diagnosis->figures[FIGURE_MIXED_COUNT] > 0);
	view_flag(view, "is_concurrent", has_trait(&study->run, TRAIT_CONCURRENT_EVACUATION));
	if (standing)
		view_flag(view, standing, true);
	view_put(view, "withheld", sizing->withheld);
	view_put(view, "note", sizing->note);
	for (size_t i = 0; i < sizing->count; i++)
		add_row(view, sizing, &sizing->points[i]);
	if (answer->container)
		put_container(view, answer);
	text_fill("{{>size.txt}}", view, terminal);
}

static void put_bytes(json_t *object, const char *key, double bytes)
{
	json_put(object, key, json_of_integer(to_int(bytes)));
}

static json_t *choice_json(const struct run *run, const struct container_choice *choice)
{
	json_t *object = json_object();
	char *flags = container_flags(run, choice);

	put_bytes(object, "heap_bytes", choice->heap);
	put_bytes(object, "limit_bytes", choice->limit);
	json_put(object, "max_ram_percentage", json_of_real(choice->percentage));
	json_put(object, "flags", json_of_text(flags));
	free(flags);
	return object;
}

static json_t *container_json(const struct run *run, const struct container_plan *plan)
{
	json_t *object;

	if (!plan)
		return json_null();
	object = choice_json(run, &plan->advised);
	json_put(object, "smallest", choice_json(run, &plan->smallest));
	put_bytes(object, "present_limit_bytes", plan->present_limit);
	put_bytes(object, "largest_heap_bytes", plan->largest_heap);
	put_bytes(object, "non_heap_bytes",
		  native_memory_beside(&plan->native, plan->advised.heap));
	json_put(object, "non_heap_is_assumed", json_boolean(!plan->native.is_measured));
	return object;
}

json_t *size_json(const struct size_answer *answer)
{
	const struct sizing *sizing = &answer->sizing;
	const struct study *study = answer->study;
	json_t *document = json_object(), *sizes = json_array();

	json_put(document, "schema", json_integer(1));
	json_put(document, "run", run_identity_json(&study->run));
	json_put(document, "run_count", json_integer((json_int_t)answer->run_count));
	put_bytes(document, "smallest_safe_heap_bytes", sizing->smallest_safe);
	json_put(document, "smallest_safe_flags", json_of_text(sizing->smallest_flags));
	put_bytes(document, "ample_heap_bytes", sizing->ample);
	put_bytes(document, "present_heap_bytes", sizing->present);
	json_put(document, "present_standing", json_of_text(standing_of(sizing)));
	put_bytes(document, "live_set_at_most_bytes", study->demand.live_high);
	for (const struct size_point *point = sizing->points;
	     point < sizing->points + sizing->count; point++) {
		json_t *object = json_add_object(sizes);

		put_bytes(object, "heap_bytes", point->heap);
		json_put(object, "fit", json_of_text(heap_fit_names[point->fit]));
		json_put(object, "collections",
			 range_json(FIGURE_YOUNG_COUNT, &point->collections));
		json_put(object, "pause_total_ms",
			 range_json(FIGURE_PAUSE_TOTAL_MS, &point->pause_total_ms));
		json_put(object, "gc_time_pct",
			 range_json(FIGURE_THROUGHPUT_PCT, &point->gc_time_pct));
	}
	json_put(document, "sizes", sizes);
	json_put(document, "container", container_json(&study->run, answer->container));
	json_put(document, "withheld", json_of_text(sizing->withheld));
	json_put(document, "note", json_of_text(sizing->note));
	return document;
}
