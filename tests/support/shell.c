#include "support/shell.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ftw.h>
#include <math.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion gives each test a process, so these belong to one test. */
static char *folder;
static json_t *documents;
static struct {
	void **items;
	size_t count, capacity;
} blocks;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path);
}

__attribute__((destructor)) static void clean_up(void)
{
	if (folder)
		nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	for (size_t i = 0; i < blocks.count; i++)
		free(blocks.items[i]);
	free(blocks.items);
	json_decref(documents);
}

void *keep(void *block)
{
	return *APPEND(&blocks) = block;
}

const char *scratch_path(const char *name)
{
	if (!folder) {
		const char *parent = getenv("TMPDIR");

		folder = keep(xasprintf("%s/gcsift-test-XXXXXX", parent ? parent : "/tmp"));
		cr_assert(mkdtemp(folder) != NULL);
	}
	return keep(xasprintf("%s/%s", folder, name));
}

void write_scratch(const char *name, const char *text)
{
	FILE *file = fopen(scratch_path(name), "w");

	cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static const char *drain(FILE *file)
{
	size_t size = (size_t)lseek(fileno(file), 0, SEEK_END);
	char *text = keep(xcalloc(size + 1, 1));

	cr_assert(pread(fileno(file), text, size, 0) == (ssize_t)size);
	fclose(file);
	return text;
}

static struct outcome run_script(const char *script)
{
	static const char preamble[] =
		"export PATH=\"$1:$PATH\" SOURCE=\"$2\" FIXTURES=\"$2/fixtures\" "
		"JVM=\"$2/fixtures/jvm\" FIELD=\"$2/fixtures/field\"; "
		"set -o pipefail; cd \"$3\" && eval \"$4\" </dev/null";
	const char *argv[] = { "bash",		 "-c",	 preamble, "bash", BUILD_DIR, SOURCE_DIR,
			       scratch_path(""), script, NULL };
	FILE *out = must_exist(tmpfile()), *err = must_exist(tmpfile());
	posix_spawn_file_actions_t actions;
	pid_t child;
	int status;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, fileno(err), STDERR_FILENO);
	cr_assert(posix_spawnp(&child, "bash", &actions, NULL, (char **)argv, environ) == 0);
	posix_spawn_file_actions_destroy(&actions);
	cr_assert(waitpid(child, &status, 0) == child);
	return (struct outcome){ WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
				 drain(out), drain(err) };
}

PRINTF_LIKE(2, 0)
static struct outcome run_formatted(bool must_succeed, const char *format, va_list arguments)
{
	char *script;
	struct outcome outcome;

	cr_assert(vasprintf(&script, format, arguments) >= 0);
	outcome = run_script(keep(script));
	cr_assert(!must_succeed || outcome.status == 0, "status %d from: %s\n%s%s", outcome.status,
		  script, outcome.out, outcome.err);
	return outcome;
}

struct outcome shell(const char *format, ...)
{
	struct outcome outcome;
	va_list arguments;

	va_start(arguments, format);
	outcome = run_formatted(false, format, arguments);
	va_end(arguments);
	return outcome;
}

const char *shell_ok(const char *format, ...)
{
	const char *out;
	va_list arguments;

	va_start(arguments, format);
	out = run_formatted(true, format, arguments).out;
	va_end(arguments);
	return out;
}

json_t *shell_json(const char *format, ...)
{
	json_error_t error;
	json_t *document;
	va_list arguments;

	va_start(arguments, format);
	document = json_loads(run_formatted(true, format, arguments).out, 0, &error);
	va_end(arguments);
	cr_assert(document != NULL, "not JSON: %s", error.text);
	if (!documents)
		documents = json_array();
	json_array_append_new(documents, document);
	return document;
}

json_t *run_of(json_t *summary, size_t nth)
{
	json_t *run = json_array_get(json_object_get(summary, "runs"), nth);

	cr_assert(run != NULL, "there is no run %zu", nth);
	return run;
}

double figure_of(json_t *run, const char *name)
{
	json_t *value = json_object_get(run, name);

	cr_assert(value != NULL, "there is no figure %s", name);
	if (json_is_boolean(value))
		return json_is_true(value);
	return json_is_null(value) ? NAN : json_number_value(value);
}

uint64_t random_below(uint64_t *state, uint64_t bound)
{
	*state += UINT64_C(0x632be59bd9b4e019);
	return hash_number(hash_number(0, *state), 1) % bound;
}
