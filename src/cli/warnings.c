#include "cli/warnings.h"

#include "base/memory.h"
#include "cli/console.h"
#include "study/phrases.h"

#include <stdlib.h>

void warn_of_blind_spots_in(const struct study *study)
{
	char *name = run_name(&study->run);
	char *sentences[] = { unread_sentence(study), gaps_sentence(study) };

	for (size_t i = 0; i < COUNT_OF(sentences); i++) {
		if (sentences[i])
			console_say("warning: %s: %s", name, sentences[i]);
		free(sentences[i]);
	}
	free(name);
}

void warn_of_blind_spots(const struct studies *studies)
{
	for (size_t i = 0; i < studies->count; i++)
		warn_of_blind_spots_in(studies->items[i]);
}

const struct study *last_run(const struct studies *studies, struct error *err)
{
	if (studies->count == 0) {
		error_set(err, "the input holds no JVM run");
		return NULL;
	}
	if (studies->count > 1)
		console_say("the input holds %zu JVM runs; only the last is used", studies->count);
	warn_of_blind_spots_in(studies->items[studies->count - 1]);
	return studies->items[studies->count - 1];
}
