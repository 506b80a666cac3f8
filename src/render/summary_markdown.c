#include "render/summary_markdown.h"

#include "render/template.h"
#include "render/view/fleet.h"

/* GitHub cuts a comment at 65,536 characters. */
static const struct fleet_limits limits = { .runs = 20, .outliers = 10, .incomplete = 10 };
#define MOST_RUNS_IN_FULL 3

void summary_markdown(const struct studies *studies, FILE *out)
{
	struct fleet fleet;
	json_t *view, *runs;

	fleet_init(&fleet, studies);
	view = fleet_view(&fleet, limits);
	runs = view_list(view, "runs");
	for (size_t i = 0; i < fleet.count && i < MOST_RUNS_IN_FULL; i++)
		view_flag(json_array_get(runs, i), "in_full",
			  fleet.members[i].verdict != VERDICT_HEALTHY);
	markdown_fill(fleet.count > 1 ? "{{>fleet.md}}" : "{{#runs}}### GC: {{>run.md}}{{/runs}}",
		      view, out);
	json_decref(view);
	fleet_release(&fleet);
}
