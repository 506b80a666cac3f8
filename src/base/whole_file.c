#include "base/whole_file.h"

#include "base/memory.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* /dev/stdout may lead to a plain file, which a rename would take from under the shell. */
static bool is_stream(const struct stat *status)
{
	struct stat output;

	return !S_ISREG(status->st_mode) ||
	       (fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
		output.st_ino == status->st_ino);
}

static mode_t mode_of_new_files(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

static FILE *open_temporary(struct whole_file *file, mode_t mode)
{
	const char *slash = strrchr(file->target, '/');
	int folder_length = slash ? (int)(slash + 1 - file->target) : 0;
	char *name = xasprintf("%.*s.gcsift-XXXXXX", folder_length, file->target);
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
	if (exists && is_stream(&status)) {
		fflush(stdout);
		file->out = fopen(path, "a");
	} else {
		file->target = exists ? realpath(path, NULL) : xstrdup(path);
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

int whole_file_spare_data(const char *path, struct error *err)
{
	struct stat status;
	FILE *file = stat(path, &status) == 0 && !is_stream(&status) ? fopen(path, "r") : NULL;
	int first = file ? fgetc(file) : EOF;

	if (file)
		fclose(file);
	if (first == EOF || first == '<')
		return 0;
	return error_set(err, "%s exists and is not a report; name another file, or remove it",
			 path);
}
