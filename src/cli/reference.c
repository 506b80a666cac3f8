#include "cli/reference.h"

#include "base/memory.h"
#include "cli/console.h"
#include "cli/database.h"
#include "cli/source.h"
#include "cli/unread_siblings.h"

#include <stdlib.h>
#include <unistd.h>

static bool has_id(const struct studies *studies, int64_t run_id)
{
	for (size_t i = 0; studies && i < studies->count; i++)
		if (studies->items[i]->run.id == run_id)
			return true;
	return false;
}

static bool is_same_run(const struct study *a, const struct study *b)
{
	return known(a->run.id) && known(b->run.id)
		       ? a->run.id == b->run.id
		       : fingerprints_match(&a->fingerprint, &b->fingerprint);
}

bool run_is_among(const struct study *study, const struct studies *studies)
{
	for (size_t i = 0; studies && i < studies->count; i++)
		if (is_same_run(study, studies->items[i]))
			return true;
	return false;
}

/* A run that is named twice must not weigh double. */
static void choose(struct study_list *chosen, const struct study *study)
{
	for (size_t i = 0; i < chosen->count; i++)
		if (is_same_run(study, chosen->items[i]))
			return;
	*APPEND(chosen) = study;
}

static int read_log(const struct reference *reference, struct studies *studies,
		    struct study_list *chosen, struct error *err)
{
	size_t before = studies->count, count;

	if (source_read_from(reference->arguments, NULL, NULL, &reference->name, 1,
			     &(struct window_options){ .mode = reference->mode }, &studies->sink,
			     err) < 0)
		return -1;
	warn_of_siblings_of_reference(reference->name);
	count = studies->count - before;
	if (count == 0)
		return error_set(err, "%s holds no JVM run", reference->name);
	if (count > 1 && reference->wanted == 1)
		console_say("warning: %s holds %zu JVM runs; only the last is used",
			    reference->name, count);
	for (size_t i = 1; i <= count && i <= reference->wanted; i++)
		choose(chosen, studies->items[studies->count - i]);
	return 0;
}

static int read_stored(const struct reference *reference, struct selection selection,
		       struct studies *studies, struct study_list *chosen, struct error *err)
{
	const struct studies *passed_over = selection.label ? reference->under_test : NULL;
	/* An earlier run did work of its own. */
	struct arguments arguments =
		arguments_without(reference->arguments, (const char *[]){ "work", NULL });
	struct store *store = database_open(argument(&arguments, "db"), STORE_READ, err);
	struct run_ids ids = { 0 };
	int status = store ? history_select(store, selection, &ids, err) : -1;
	size_t found = 0;

	for (size_t i = 0; i < ids.count && found < reference->wanted && status == 0; i++) {
		if (has_id(passed_over, ids.items[i]))
			continue;
		selection.run_id = ids.items[i];
		status = source_read_from(&arguments, store, &selection, NULL, 0,
					  &(struct window_options){ .mode = reference->mode },
					  &studies->sink, err);
		if (status == 0 && !run_is_among(studies->items[studies->count - 1], passed_over)) {
			choose(chosen, studies->items[studies->count - 1]);
			found++;
		}
	}
	store_close(store);
	free(arguments.items);
	free(ids.items);
	if (status < 0 || found > 0)
		return status;
	return error_set(err,
			 "%s has no run but what is under test, and a run cannot be its own "
			 "baseline; ingest an earlier build's log with that label, or choose the "
			 "run to test with --run ID",
			 reference->name);
}

int reference_read(const struct reference *reference, struct studies *studies,
		   struct study_list *chosen, struct error *err)
{
	struct selection selection;
	struct span rest = span_of(reference->name);
	bool has_db = argument(reference->arguments, "db");
	bool by_id = span_take(&rest, "run:");

	if (source_check(reference->arguments, NULL, 0, err) < 0 ||
	    database_selection(reference->arguments, &selection, err) < 0)
		return -1;
	if ((!by_id && !span_take(&rest, "label:")) ||
	    (!has_db && access(reference->name, F_OK) == 0))
		return read_log(reference, studies, chosen, err);
	if (!has_db)
		return error_set(err, "%s names a stored run; add --db FILE", reference->name);
	if (by_id && database_run_id(rest.at, &selection.run_id, err) < 0)
		return -1;
	selection.label = by_id ? NULL : rest.at;
	selection.latest_first = true;
	return read_stored(reference, selection, studies, chosen, err);
}
