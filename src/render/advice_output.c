#include "render/advice_output.h"

#include "render/summary_json.h"
#include "study/phrases.h"

#include <stdlib.h>

static void print_field(struct terminal *terminal, const char *label, enum style style,
			const char *text)
{
	if (!text || !*text)
		return;
	terminal_tab(terminal, 2);
	terminal_put(terminal, STYLE_FAINT, "%s", label);
	terminal_paragraph(terminal, 10, style, "%s", text);
}

static void print_recommendation(const struct recommendation *item, struct terminal *terminal)
{
	terminal_end_line(terminal);
	print_field(terminal, *item->flags ? "Now" : "Remove", STYLE_PLAIN, item->present);
	print_field(terminal, "Set", STYLE_CODE, item->flags);
	print_field(terminal, *item->flags || item->present ? "Why" : "Note", STYLE_PLAIN,
		    item->reason);
	print_field(terminal, "Effect", STYLE_PLAIN, item->prediction);
}

void advice_print(const struct study *study, enum goal goal, const struct advice *advice,
		  struct terminal *terminal)
{
	char *description = run_description(study);

	terminal_paragraph(terminal, 0, STYLE_FAINT, "%s; goal: %s", description, goal_names[goal]);
	free(description);
	terminal_paragraph(terminal, 0, STYLE_BOLD, "%s", advice->headline);
	for (size_t i = 0; i < advice->count; i++)
		print_recommendation(&advice->items[i], terminal);
	terminal_heading(terminal, "Heap and collector flags");
	if (advice->command_line)
		terminal_paragraph(terminal, 2, STYLE_CODE, "%s", advice->command_line);
	else
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "None: %s.", advice->obstacle);
	if (advice->command_line && !study->run.logged_flags && !study->run.given_flags)
		terminal_paragraph(
			terminal, 2, STYLE_FAINT,
			"The log does not list the JVM's flags, so this has only the settings that it shows. Give the others with --jvm-flags.");
}

json_t *advice_json(const struct study *study, enum goal goal, const struct advice *advice)
{
	json_t *document = json_object();

	json_put(document, "schema", json_integer(1));
	json_put(document, "run", run_identity_json(&study->run));
	json_put(document, "goal", json_of_text(goal_names[goal]));
	json_put(document, "headline", json_of_text(advice->headline));
	json_put(document, "advice", recommendations_json(advice));
	json_put(document, "command_line", json_of_text(advice->command_line));
	json_put(document, "obstacle", json_of_text(advice->obstacle));
	return document;
}
