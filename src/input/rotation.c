#include "input/rotation.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define CURRENT ".current"

struct sibling {
	char *path;
	ino_t inode;
	int64_t changed_ns;
};

/* Oldest first. */
struct siblings {
	struct sibling *items;
	size_t count, capacity;
};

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

void paths_release(struct paths *paths)
{
	for (size_t i = 0; i < paths->count; i++)
		free(paths->items[i]);
	free(paths->items);
}

static bool is_packed(struct span name)
{
	static const char *const suffixes[] = { ".gz",	".bz2", ".xz",	".zst",
						".lz4", ".zip", ".tgz", ".tar" };

	for (size_t i = 0; i < COUNT_OF(suffixes); i++)
		if (span_ends(name, suffixes[i]))
			return true;
	return false;
}

/* "gc.log" of "gc.log.3". */
static struct span without_number(struct span name)
{
	const char *end = name.end;

	while (end > name.at && isdigit((unsigned char)end[-1]))
		end--;
	return end < name.end && end > name.at && end[-1] == '.' ? (struct span){ name.at, end - 1 }
								 : name;
}

static struct span family_name(const char *path)
{
	struct span name = span_of(path);

	return span_ends(name, CURRENT)
		       ? without_number((struct span){ name.at, name.end - strlen(CURRENT) })
		       : name;
}

static int64_t changed_ns(const struct stat *status)
{
	return status->st_mtim.tv_sec * NS_PER_S + status->st_mtim.tv_nsec;
}

static int compare_siblings(const void *left, const void *right)
{
	const struct sibling *a = left, *b = right;

	if (a->changed_ns == b->changed_ns)
		return strverscmp(a->path, b->path);
	return a->changed_ns < b->changed_ns ? -1 : 1;
}

/* As in gc.log.3, gc.log.3.current and gc.log-20260301. */
static bool is_plain_sibling(const char *path, struct span family)
{
	size_t length = span_length(family);

	return strncmp(path, family.at, length) == 0 &&
	       (path[length] == '.' || path[length] == '-') &&
	       isdigit((unsigned char)path[length + 1]) && !is_packed(span_of(path));
}

bool rotation_has_retired(const char *path, const char *const *logs, size_t count)
{
	for (size_t i = 0; i < count && !span_ends(span_of(path), CURRENT); i++)
		if (is_plain_sibling(path, family_name(logs[i])))
			return true;
	return is_packed(span_of(path));
}

static struct siblings siblings_of(const char *path)
{
	const char *slash = strrchr(path, '/');
	char *folder = xstrndup(path, slash ? (size_t)(slash - path) + 1 : 0);
	DIR *listing = opendir(*folder ? folder : ".");
	struct siblings siblings = { 0 };
	const struct dirent *entry;

	while (listing && (entry = readdir(listing))) {
		char *other = xasprintf("%s%s", folder, entry->d_name);
		struct stat status;

		if (is_plain_sibling(other, family_name(path)) && stat(other, &status) == 0 &&
		    S_ISREG(status.st_mode))
			*APPEND(&siblings) =
				(struct sibling){ other, status.st_ino, changed_ns(&status) };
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

static void release_siblings(struct siblings *siblings)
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

	if (strcmp(path, "-") != 0 &&
	    (span_ends(span_of(path), CURRENT) || access(path, F_OK) != 0))
		siblings = siblings_of(path);
	for (size_t i = 0; i < siblings.count; i++)
		if (span_ends(span_of(siblings.items[i].path), CURRENT))
			live = siblings.items[i].path;
	copy = xstrdup(live);
	release_siblings(&siblings);
	return copy;
}

void rotation_files_between(const char *path, int old_fd, int new_fd, struct paths *between)
{
	struct stat old, new;
	struct siblings siblings;

	if (fstat(old_fd, &old) < 0 || fstat(new_fd, &new) < 0)
		return;
	siblings = siblings_of(path);
	for (size_t i = 0; i < siblings.count; i++) {
		const struct sibling *sibling = &siblings.items[i];

		if (sibling->inode != old.st_ino && sibling->inode != new.st_ino &&
		    sibling->changed_ns > changed_ns(&old) &&
		    sibling->changed_ns <= changed_ns(&new))
			*APPEND(between) = xstrdup(sibling->path);
	}
	release_siblings(&siblings);
}

int rotation_open_copy(const char *path, const struct bookmark *bookmark)
{
	struct siblings siblings = siblings_of(path);
	int fd = -1;

	for (size_t i = siblings.count; fd < 0 && i-- > 0;) {
		fd = open(siblings.items[i].path, O_RDONLY | O_CLOEXEC);
		if (fd >= 0 && !bookmark_holds(bookmark, fd)) {
			close(fd);
			fd = -1;
		}
	}
	release_siblings(&siblings);
	return fd;
}
