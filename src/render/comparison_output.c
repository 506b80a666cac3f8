#include "render/comparison_output.h"

#include "render/summary_json.h"
#include "render/template.h"
#include "render/view/comparison.h"

#include <stdlib.h>

static json_t *figures_json(const struct comparison *comparison)
{
	json_t *list = json_array();

	for (size_t i = 0; i < comparison->figures.count; i++) {
		const struct compared_figure *row = &comparison->figures.items[i];
		json_t *object = json_add_object(list);

		json_put(object, "name", json_of_text(figure_table[row->figure].name));
		json_put(object, "per", json_of_text(row->per));
		for (enum side side = 0; side < SIDE_COUNT; side++)
			json_put(object, side_names[side],
				 row->per ? json_of_real(row->values[side])
					  : json_of_figure(row->figure, row->values[side]));
		json_put(object, "change_pct", json_of_real(row->change_pct));
		json_put(object, "trend", json_of_text(trend_names[row->trend]));
	}
	return list;
}

static json_t *flags_json(const struct comparison *comparison)
{
	json_t *list = comparison->flags_known ? json_array() : json_null();

	for (size_t i = 0; i < comparison->flags.count; i++) {
		const struct flag_change *change = &comparison->flags.items[i];
		json_t *object = json_add_object(list);

		json_put(object, "name", json_of_text(change->name));
		for (enum side side = 0; side < SIDE_COUNT; side++)
			json_put(object, side_names[side], json_of_text(change->words[side]));
	}
	return list;
}

static json_t *findings_json(const struct comparison *comparison)
{
	json_t *list = json_array();

	for (size_t i = 0; i < comparison->findings.count; i++) {
		const struct finding_change *change = &comparison->findings.items[i];
		json_t *object = json_add_object(list);

		json_put(object, "id", json_of_text(change->id));
		json_put(object, "change", json_of_text(finding_fate(change)));
		for (enum side side = 0; side < SIDE_COUNT; side++)
			json_put(object, side_names[side],
				 change->findings[side] ? finding_json(change->findings[side])
							: json_null());
	}
	return list;
}

json_t *comparison_json(const struct comparison *comparison)
{
	json_t *document = json_object();
	char *sentence = comparison_sentence(comparison);

	json_put(document, "schema", json_of_integer(1));
	json_put(document, "sentence", json_of_text(sentence));
	free(sentence);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		json_put(document, side_names[side], run_figures_json(comparison->studies[side]));
	json_put(document, "figures", figures_json(comparison));
	json_put(document, "flags", flags_json(comparison));
	json_put(document, "findings", findings_json(comparison));
	return document;
}

void comparison_print(const struct comparison *comparison, struct terminal *terminal)
{
	json_t *view = comparison_view(comparison);

	text_fill("{{>comparison.txt}}", view, terminal);
}
