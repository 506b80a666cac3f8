#include "render/summary_output.h"

#include "render/template.h"
#include "render/view/fleet.h"

static const struct fleet_limits short_lists = { 20, 10, 10, 5, 10 };
static const struct fleet_limits whole_lists = { SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX };
/* GitHub cuts a comment at 65,536 characters. */
static const struct fleet_limits comment_lists = { .runs = 20, .outliers = 10, .incomplete = 10 };

/* One view at a time, since there may be thousands. */
static void print_run(const struct fleet_member *member, bool in_fleet, struct terminal *terminal)
{
	json_t *view = json_object();

	view_flag(view, "in_fleet", in_fleet);
	put_run_summary(view, member->study, member->name);
	put_run_details(view, member->study);
	put_figure_lines(view, member->study);
	text_fill("{{>run.txt}}", view, terminal);
}

void summary_print(const struct studies *studies, bool every_run, struct terminal *terminal)
{
	json_t *overview = NULL;
	struct fleet fleet;
	size_t in_full;

	fleet_init(&fleet, studies);
	in_full = every_run || fleet.count <= MOST_RUNS_IN_FULL ? fleet.count : 1;
	if (fleet.count > 1) {
		overview = fleet_view(&fleet, every_run ? whole_lists : short_lists);
		text_fill("{{>fleet.txt}}", json_incref(overview), terminal);
	}
	for (size_t i = 0; i < in_full; i++)
		print_run(&fleet.members[i], fleet.count > 1, terminal);
	if (in_full < fleet.count)
		text_fill(
			"\n<faint>That was the worst of {{run_count}} runs; --all shows each in full.\n",
			json_incref(overview), terminal);
	json_decref(overview);
	fleet_release(&fleet);
}

void summary_markdown(const struct studies *studies, FILE *out)
{
	struct fleet fleet;
	json_t *view, *runs;

	fleet_init(&fleet, studies);
	view = fleet_view(&fleet, comment_lists);
	runs = view_list(view, "runs");
	for (size_t i = 0; i < fleet.count && i < MOST_RUNS_IN_FULL; i++)
		view_flag(json_array_get(runs, i), "in_full",
			  fleet.members[i].verdict != VERDICT_HEALTHY);
	markdown_fill(fleet.count > 1 ? "{{>fleet.md}}" : "{{#runs}}### GC: {{>run.md}}{{/runs}}",
		      view, out);
	json_decref(view);
	fleet_release(&fleet);
}
