#include "input/json_layout.h"

#include "base/memory.h"

void json_layout_learn(struct json_layout *layout, struct span text, struct log_entry *entry,
		       size_t first)
{
	char *out = layout->between;

	layout->count = 0;
	if (entry->count - first > MAX_LAYOUT_FIELDS)
		return;
	for (size_t i = first; i <= entry->count; i++) {
		const struct entry_field *field = i < entry->count ? &entry->items[i] : NULL;
		size_t length = (size_t)((field ? field->value.at : text.end) - text.at);

		if (length > (size_t)(layout->between + sizeof layout->between - out))
			return;
		out = mempcpy(out, text.at, length);
		if (field) {
			layout->fields[i - first] = (struct layout_field){
				length, entry_known_field(entry, field->path), field->path
			};
			text.at = field->value.end;
		}
	}
	layout->length = (size_t)(out - layout->between);
	layout->count = entry->count - first;
}

/* The text begins with the value, or just inside its quotes. */
static const char *value_end(struct span text)
{
	const char *end;

	if (text.at[-1] != '"')
		return span_empty(text) || strchr("\"[{ ", *text.at)
			       ? text.at
			       : span_find_any(text, ',', '}', ']');
	while ((end = span_find_any(text, '"', '\\', '\\')) + 1 < text.end && *end == '\\')
		text.at = end + 2;
	return end;
}

static inline bool take_between(struct span *text, struct span *between, size_t length)
{
	if (span_length(*text) < length || !same_bytes(text->at, between->at, length))
		return false;
	text->at += length;
	between->at += length;
	return true;
}

bool json_layout_apply(const struct json_layout *layout, struct span text, struct log_entry *entry)
{
	struct span between = { layout->between, layout->between + layout->length };
	const struct layout_field *field = layout->fields, *end = field + layout->count;
	struct entry_field *out;

	while (entry->capacity < entry->count + layout->count)
		entry->items =
			grow_array(entry->items, entry->capacity, &entry->capacity, sizeof *out);
	for (size_t i = entry->count; field < end; field++, i++) {
		if (field->known->path != field->path || field->known->role == FIELD_UNSEEN ||
		    !take_between(&text, &between, field->lead_length))
			return false;
		out = &entry->items[i];
		*out = (struct entry_field){ field->path,
					     field->known->role,
					     { text.at, value_end(text) } };
		text.at = out->value.end;
	}
	if (layout->count == 0 || !take_between(&text, &between, span_length(between)) ||
	    !span_empty(text))
		return false;
	entry->count += layout->count;
	return true;
}
