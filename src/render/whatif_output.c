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
	for (size_t i = 0; i < COUNT_OF(forecast_figures); i++) {
		enum figure figure = forecast_figures[i];
		struct short_text logged = figure_words(figure, diagnosis->figures[figure]);
		struct short_text estimate =
			figure_words(figure, forecast->ranges[figure].estimate);
		char *range = range_text(forecast, figure);

		print_row(terminal, STYLE_PLAIN,
			  (const char *[]){ figure_table[figure].title, logged.text, estimate.text,
					    range });
		free(range);
	}
}

void whatif_print(const struct study *study, const char *flags, const struct forecast *forecast,
		  struct terminal *terminal)
{
	char *description = run_description(study);

	terminal_paragraph(terminal, 0, STYLE_FAINT, "%s", description);
	free(description);
	terminal_paragraph(terminal, 0, STYLE_BOLD, "The same work with %s", flags);
	if (forecast->withheld) {
		terminal_paragraph(terminal, 2, STYLE_WARNING, "No prediction. %s",
				   forecast->withheld);
		return;
	}
	if (!isnan(forecast->eden_bytes))
		terminal_paragraph(
			terminal, 2, STYLE_PLAIN,
			"Eden %s, two survivor spaces of %s, old generation %s, tenuring threshold up to %.0f.",
			human_bytes(forecast->eden_bytes).text,
			human_bytes(forecast->survivor_bytes).text,
			human_bytes(forecast->old_bytes).text, forecast->max_tenuring_threshold);
	terminal_end_line(terminal);
	print_figures(study->diagnosis, forecast, terminal);
	if (forecast->hint) {
		terminal_end_line(terminal);
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "%s", forecast->hint);
	}
}

static json_t *layout_json(const struct forecast *forecast)
{
	json_t *object;

	if (isnan(forecast->eden_bytes))
		return json_null();
	object = json_object();
	json_put(object, "eden_bytes", json_of_integer(to_int(forecast->eden_bytes)));
	json_put(object, "survivor_bytes", json_of_integer(to_int(forecast->survivor_bytes)));
	json_put(object, "old_bytes", json_of_integer(to_int(forecast->old_bytes)));
	json_put(object, "max_tenuring_threshold",
		 json_of_integer(to_int(forecast->max_tenuring_threshold)));
	return object;
}

json_t *whatif_json(const struct study *study, const char *flags, const struct forecast *forecast)
{
	json_t *document = json_object();

	json_put(document, "schema", json_integer(1));
	json_put(document, "flags", json_of_text(flags));
	for (size_t i = 0; i < COUNT_OF(forecast_figures); i++) {
		enum figure figure = forecast_figures[i];
		const struct range *range = &forecast->ranges[figure];
		json_t *object = json_object();

		json_put(object, "logged",
			 json_of_figure(figure, study->diagnosis->figures[figure]));
		json_put(object, "low", json_of_figure(figure, range->low));
		json_put(object, "estimate", json_of_figure(figure, range->estimate));
		json_put(object, "high", json_of_figure(figure, range->high));
		json_put(document, figure_table[figure].name, object);
	}
	json_put(document, "layout", layout_json(forecast));
	json_put(document, "withheld", json_of_text(forecast->withheld));
	json_put(document, "hint", json_of_text(forecast->hint));
	return document;
}
