#include "cli/reference.h"

#include "cli/console.h"
#include "cli/database.h"
#include "cli/source.h"

#include <stdlib.h>
#include <unistd.h>

static bool has_id(const struct studies *studies, int64_t run_id)
{
	for (size_t i = 0; studies && i < studies->count; i++)
		if (studies->items[i]->run.id == run_id)
			return true;
	return false;
}

bool run_is_among(const struct study *study, const struct studies *studies)
{
	for (size_t i = 0; studies && i < studies->count; i++) {
		const struct study *other = studies->items[i];

		if (known(study->run.id) && known(other->run.id)
			    ? study->run.id == other->run.id
			    : fingerprints_match(&study->fingerprint, &other->fingerprint))
			return true;
	}
	return false;
}

static struct study *read_last(const struct reference *reference, const struct selection *selection,
			       struct studies *studies, struct error *err)
{
	size_t before = studies->count;

	if (source_read_from(reference->arguments, selection, &reference->name, 1, reference->mode,
			     &studies->sink, err) < 0)
		return NULL;
	if (studies->count == before) {
		error_set(err, "%s holds no JVM run", reference->name);
		return NULL;
	}
	if (studies->count - before > 1)
		console_say("warning: %s holds %zu JVM runs; only the last is used",
			    reference->name, studies->count - before);
	return studies->items[studies->count - 1];
}

static int list_label(const char *db, const char *label, struct run_ids *ids, struct error *err)
{
	struct store *store = database_open(db, STORE_READ, err);
	struct selection selection = EVERY_RUN;
	int status;

	selection.label = label;
	selection.latest_first = true;
	status = store ? history_select(store, selection, ids, err) : -1;
	store_close(store);
	return status;
}

static struct study *read_latest_other(const struct reference *reference, const char *label,
				       struct studies *studies, struct error *err)
{
	struct selection selection = EVERY_RUN;
	struct study *study = NULL;
	struct run_ids ids = { 0 };
	bool failed = list_label(argument(reference->arguments, "db"), label, &ids, err) < 0;

	for (size_t i = 0; i < ids.count && !study && !failed; i++) {
		if (has_id(reference->under_test, ids.items[i]))
			continue;
		selection.run_id = ids.items[i];
		study = read_last(reference, &selection, studies, err);
		failed = !study;
		if (study && run_is_among(study, reference->under_test))
			study = NULL;
	}
	free(ids.items);
	if (!study && !failed)
		error_set(err,
			  "label:%s has no run but what is under test, and a run cannot be its own "
			  "baseline; ingest an earlier build's log with that label, or choose the "
			  "run to test with --run ID",
			  label);
	return study;
}

struct study *reference_read(const struct reference *reference, struct studies *studies,
			     struct error *err)
{
	struct selection selection = EVERY_RUN;
	struct span rest = span_of(reference->name);
	bool has_db = argument(reference->arguments, "db");
	bool by_id = span_take(&rest, "run:");

	if (source_check(reference->arguments, NULL, 0, err) < 0)
		return NULL;
	if ((!by_id && !span_take(&rest, "label:")) ||
	    (!has_db && access(reference->name, F_OK) == 0))
		return read_last(reference, NULL, studies, err);
	if (!has_db) {
		error_set(err, "%s names a stored run; add --db FILE", reference->name);
		return NULL;
	}
	if (!by_id)
		return read_latest_other(reference, rest.at, studies, err);
	return database_run_id(rest.at, &selection.run_id, err) < 0
		       ? NULL
		       : read_last(reference, &selection, studies, err);
}
