#include "input/rotation.h"

#include "base/date.h"
#include "base/memory.h"
#include "input/rotated_name.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void bookmark_advance(struct bookmark *bookmark, struct span bytes)
{
	size_t fresh = span_length(bytes) < sizeof bookmark->bytes ? span_length(bytes)
								   : sizeof bookmark->bytes;
	size_t kept = (size_t)min_known(bookmark->length, sizeof bookmark->bytes - fresh);

	memmove(bookmark->bytes, bookmark->bytes + bookmark->length - kept, kept);
	memcpy(bookmark->bytes + kept, bytes.end - fresh, fresh);
	bookmark->length = kept + fresh;
	bookmark->offset += (int64_t)span_length(bytes);
}

bool bookmark_holds(const struct bookmark *bookmark, int fd)
{
	char bytes[sizeof bookmark->bytes];
	ssize_t length = (ssize_t)bookmark->length;

	return pread(fd, bytes, length, bookmark->offset - length) == length &&
	       memcmp(bytes, bookmark->bytes, length) == 0;
}

static int compare_siblings(const void *left, const void *right)
{
	const struct sibling *a = left, *b = right;

	if (a->changed_ns == b->changed_ns)
		return strverscmp(a->path, b->path);
	return a->changed_ns < b->changed_ns ? -1 : 1;
}

static bool is_rotated(const char *path)
{
	struct rotated_name name = rotated_name_of(path);

	return name.is_retired || name.is_current;
}

static bool is_plain_sibling(const char *path, const char *log)
{
	return same_rotated_set(path, log) && is_rotated(path) && !rotated_name_of(path).is_packed;
}

/* gc.log.gz beside gc.log is a copy. */
static bool is_other_of_set(const char *path, const char *log)
{
	return same_rotated_set(path, log) && strcmp(path, log) != 0 &&
	       (is_rotated(path) || is_rotated(log));
}

bool rotation_has_retired(const char *path, const char *const *logs, size_t count)
{
	struct rotated_name name = rotated_name_of(path);

	for (size_t i = 0; i < count && name.is_retired; i++)
		if (!rotated_name_of(logs[i]).is_retired && same_rotated_set(path, logs[i]))
			return true;
	return name.is_packed;
}

static struct siblings siblings_of(const char *path,
				   bool (*is_wanted)(const char *path, const char *log))
{
	const char *slash = strrchr(path, '/');
	char *folder = xstrndup(path, slash ? (size_t)(slash - path) + 1 : 0);
	DIR *listing = opendir(*folder ? folder : ".");
	struct siblings siblings = { 0 };
	const struct dirent *entry;

	while (listing && (entry = readdir(listing))) {
		char *other = xasprintf("%s%s", folder, entry->d_name);
		struct stat status;

		if (is_wanted(other, path) && stat(other, &status) == 0 && S_ISREG(status.st_mode))
			*APPEND(&siblings) = (struct sibling){ other, status.st_ino,
							       timespec_ns(status.st_mtim) };
		else
			free(other);
	}
	if (siblings.count)
		qsort(siblings.items, siblings.count, sizeof *siblings.items, compare_siblings);
	if (listing)
		closedir(listing);
	free(folder);
	return siblings;
}

void siblings_release(struct siblings *siblings)
{
	for (size_t i = 0; i < siblings->count; i++)
		free(siblings->items[i].path);
	free(siblings->items);
}

char *rotation_live_file(const char *path)
{
	struct siblings siblings = { 0 };
	const char *live = path;
	char *copy;

	if (strcmp(path, "-") != 0 && (rotated_name_of(path).is_current || access(path, F_OK) != 0))
		siblings = siblings_of(path, is_plain_sibling);
	for (size_t i = 0; i < siblings.count; i++)
		if (rotated_name_of(siblings.items[i].path).is_current)
			live = siblings.items[i].path;
	copy = xstrdup(live);
	siblings_release(&siblings);
	return copy;
}

struct siblings rotation_files_between(const char *path, int old_fd, int new_fd)
{
	struct siblings siblings = { 0 };
	struct stat old, new;
	size_t kept = 0;

	if (fstat(old_fd, &old) == 0 && fstat(new_fd, &new) == 0)
		siblings = siblings_of(path, is_plain_sibling);
	for (size_t i = 0; i < siblings.count; i++) {
		struct sibling sibling = siblings.items[i];

		if (sibling.inode != old.st_ino &&
		    sibling.inode != new.st_ino &&sibling.changed_ns > timespec_ns(old.st_mtim) &&
		    sibling.changed_ns <= timespec_ns(new.st_mtim))
			siblings.items[kept++] = sibling;
		else
			free(sibling.path);
	}
	siblings.count = kept;
	return siblings;
}

int rotation_open_copy(const char *path, const struct bookmark *bookmark)
{
	struct siblings siblings = siblings_of(path, is_plain_sibling);
	int fd = -1;

	for (size_t i = siblings.count; fd < 0 && i-- > 0;) {
		fd = open(siblings.items[i].path, O_RDONLY | O_CLOEXEC);
		if (fd >= 0 && !bookmark_holds(bookmark, fd)) {
			close(fd);
			fd = -1;
		}
	}
	siblings_release(&siblings);
	return fd;
}

struct siblings rotation_siblings(const char *path)
{
	return siblings_of(path, is_other_of_set);
}
