#include "render/whatif_output.h"

#include "render/view/run.h"

#include <stdlib.h>

static void print_row(struct terminal *terminal, enum style style, const char *const cells[4])
{
	terminal_tab(terminal, 2);
	terminal_cell(terminal, style, -24, cells[0]);
	terminal_cell(terminal, style, 12, cells[1]);
	terminal_cell(terminal, style, 12, cells[2]);
	terminal_tab(terminal, 53);
	terminal_put(terminal, style, "%s", cells[3]);
	terminal_end_line(terminal);
}

static void print_figures(const struct diagnosis *diagnosis, const struct forecast *forecast,
			  struct terminal *terminal)
{
	print_row(terminal, STYLE_FAINT, (const char *[]){ "", "Logged", "Estimate", "Range" });
	for (enum forecast_figure i = 0; i < FORECAST_FIGURE_COUNT; i++) {
		enum figure figure = forecast_figures[i];
		struct short_text logged = figure_words(figure, diagnosis->figures[figure]);
		struct short_text estimate = figure_words(figure, forecast->ranges[i].estimate);
		char *range = range_text(forecast, i);

		print_row(terminal, STYLE_PLAIN,
			  (const char *[]){ figure_table[figure].title, logged.text, estimate.text,
					    range });
		free(range);
	}
}

void whatif_print(const struct study *study, const char *flags, const struct whatif *answer,
		  struct terminal *terminal)
{
	const struct layout *layout = &answer->layout;
	enum collector collector = study->run.collector;
	char *description = run_description(study);

	terminal_paragraph(terminal, 0, STYLE_FAINT, "%s", description);
	free(description);
	terminal_paragraph(terminal, 0, STYLE_BOLD, "The same work with %s", flags);
	if (answer->withheld) {
		terminal_paragraph(terminal, 2, STYLE_WARNING, "No prediction. %s",
				   answer->withheld);
		return;
	}
	terminal_paragraph(
		terminal, 2, STYLE_PLAIN,
		"Eden %s, two survivor spaces of %s, old generation %s, tenuring threshold up to %d.",
		human_bytes(layout_eden(layout, collector)).text,
		human_bytes(layout_survivor(layout, collector)).text,
		human_bytes(layout_old(layout)).text, layout->max_threshold);
	terminal_end_line(terminal);
	print_figures(study->diagnosis, &answer->forecast, terminal);
	if (answer->hint) {
		terminal_end_line(terminal);
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "%s", answer->hint);
	}
}

static json_t *layout_json(const struct layout *layout, enum collector collector)
{
	json_t *object = json_object();

	json_put(object, "eden_bytes", json_of_integer(to_int(layout_eden(layout, collector))));
	json_put(object, "survivor_bytes",
		 json_of_integer(to_int(layout_survivor(layout, collector))));
	json_put(object, "old_bytes", json_of_integer(to_int(layout_old(layout))));
	json_put(object, "max_tenuring_threshold", json_of_integer(layout->max_threshold));
	return object;
}

json_t *whatif_json(const struct study *study, const char *flags, const struct whatif *answer)
{
	static const struct range unknown = { NAN, NAN, NAN };
	json_t *document = json_object();

	json_put(document, "schema", json_integer(1));
	json_put(document, "flags", json_of_text(flags));
	for (enum forecast_figure i = 0; i < FORECAST_FIGURE_COUNT; i++) {
		const struct range *range =
			answer->withheld ? &unknown : &answer->forecast.ranges[i];
		enum figure figure = forecast_figures[i];
		json_t *object = json_object();

		json_put(object, "logged",
			 json_of_figure(figure, study->diagnosis->figures[figure]));
		json_put(object, "low", json_of_figure(figure, range->low));
		json_put(object, "estimate", json_of_figure(figure, range->estimate));
		json_put(object, "high", json_of_figure(figure, range->high));
		json_put(document, figure_table[figure].name, object);
	}
	json_put(document, "layout",
		 answer->withheld ? json_null()
				  : layout_json(&answer->layout, study->run.collector));
	json_put(document, "withheld", json_of_text(answer->withheld));
	json_put(document, "hint", json_of_text(answer->hint));
	return document;
}
