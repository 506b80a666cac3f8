#include "base/whole_file.h"

#include "base/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LINKS 40

static bool is_open_as(int descriptor, const struct stat *status)
{
	struct stat open;

	return fstat(descriptor, &open) == 0 && open.st_dev == status->st_dev &&
	       open.st_ino == status->st_ino;
}

/* /dev/stdout may lead to a plain file, which a rename would take from under the shell. */
bool whole_file_is_stream(const struct stat *status)
{
	return S_ISFIFO(status->st_mode) || S_ISCHR(status->st_mode) ||
	       is_open_as(STDOUT_FILENO, status) || is_open_as(STDERR_FILENO, status);
}

/* With its slash. */
static int folder_length(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static char *follow_links(const char *path)
{
	char *target = xstrdup(path), link[PATH_MAX];

	for (int i = 0; i < MAX_LINKS; i++) {
		ssize_t length = readlink(target, link, sizeof link);
		char *next;

		if (length <= 0)
			return target;
		next = xasprintf("%.*s%.*s", *link == '/' ? 0 : folder_length(target), target,
				 (int)length, link);
		free(target);
		target = next;
	}
	free(target);
	errno = ELOOP;
	return NULL;
}

static mode_t mode_of_new_files(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

static FILE *open_temporary(struct whole_file *file, mode_t mode)
{
	char *name = xasprintf("%.*s.gcsift-XXXXXX", folder_length(file->target), file->target);
	int descriptor = mkstemp(name);

	if (descriptor < 0) {
		free(name);
		return NULL;
	}
	file->temporary = name;
	/* Some file systems have no modes, which is no reason to fail. */
	(void)fchmod(descriptor, mode);
	return must_exist(fdopen(descriptor, "w"));
}

static int give_up(struct whole_file *file, struct error *err)
{
	error_set(err, "cannot write %s: %s", file->path, strerror(errno));
	whole_file_discard(file);
	return -1;
}

int whole_file_open(struct whole_file *file, const char *path, struct error *err)
{
	struct stat status;
	bool exists = stat(path, &status) == 0;

	*file = (struct whole_file){ .path = path };
	fflush(stdout);
	if (names_standard_output(path)) {
		file->path = "standard output";
		file->out = fdopen(dup(STDOUT_FILENO), "w");
	} else if (exists && whole_file_is_stream(&status)) {
		file->out = fopen(path, "a");
	} else {
		file->target = follow_links(path);
		if (file->target)
			file->out = open_temporary(file, exists ? status.st_mode & 0777
								: mode_of_new_files());
	}
	return file->out ? 0 : give_up(file, err);
}

int whole_file_commit(struct whole_file *file, struct error *err)
{
	FILE *out = file->out;

	if (fflush(out) != 0 || ferror(out) || (file->temporary && fsync(fileno(out)) != 0))
		return give_up(file, err);
	file->out = NULL;
	if (fclose(out) != 0 || (file->temporary && rename(file->temporary, file->target) != 0))
		return give_up(file, err);
	free(file->temporary);
	free(file->target);
	*file = (struct whole_file){ .path = file->path };
	return 0;
}

void whole_file_discard(struct whole_file *file)
{
	if (file->out)
		fclose(file->out);
	if (file->temporary)
		unlink(file->temporary);
	free(file->temporary);
	free(file->target);
	*file = (struct whole_file){ .path = file->path };
}

int whole_file_write(const char *path, const void *bytes, size_t size, struct error *err)
{
	struct whole_file file;

	if (whole_file_open(&file, path, err) < 0)
		return -1;
	fwrite(bytes, 1, size, file.out);
	return whole_file_commit(&file, err);
}
