#include "render/advice_output.h"

#include "render/summary_json.h"
#include "render/template.h"
#include "render/view/run.h"

void advice_print(const struct study *study, enum goal goal, const struct advice *advice,
		  struct terminal *terminal)
{
	json_t *view = json_object();

	view_give(view, "description", run_description(study));
	view_put(view, "goal", goal_names[goal]);
	put_advice(view, advice);
	text_fill("{{>advise.txt}}", view, terminal);
}

json_t *advice_json(const struct study *study, enum goal goal, const struct advice *advice)
{
	json_t *document = json_object();

	json_put(document, "schema", json_integer(1));
	json_put(document, "run", run_identity_json(&study->run));
	json_put(document, "goal", json_of_text(goal_names[goal]));
	json_put(document, "headline", json_of_text(advice->headline));
	json_put(document, "advice", recommendations_json(advice));
	json_put(document, "advised_changes", json_of_text(advice->changes));
	json_put(document, "advised_flags", json_of_text(advice->command_line));
	json_put(document, "command_line", json_of_text(advice->command_line));
	json_put(document, "advised_memory_limit_bytes",
		 json_of_integer(to_int(advice->memory_limit_bytes)));
	json_put(document, "obstacle", json_of_text(advice->obstacle));
	return document;
}
