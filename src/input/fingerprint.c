#include "input/fingerprint.h"

#include "base/date.h"
#include "base/hash.h"
#include "input/file_list.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reading less takes no longer than the write that would record it. */
#define LEAST_BYTES MB
/* The kernel's clock for file times moves in ticks; some file systems keep only even seconds. */
#define FINE_TICK_NS (20 * NS_PER_MS)
#define COARSE_TICK_NS (2 * NS_PER_S)

struct file_sum {
	uint64_t hash;
	int64_t now_ns, bytes;
};

/* No program can set a file's change time back. NFS brings it up to date when the file is opened.
 */
static int add_file(void *context, const char *path, struct error *err)
{
	struct file_sum *sum = context;
	struct stat file;
	int fd = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? open(path, O_RDONLY | O_CLOEXEC)
								 : -1;
	bool is_settled = fd >= 0 && fstat(fd, &file) == 0 &&
			  sum->now_ns - timespec_ns(file.st_ctim) >
				  (file.st_ctim.tv_nsec ? FINE_TICK_NS : COARSE_TICK_NS);

	(void)err;
	if (fd >= 0)
		close(fd);
	if (!is_settled)
		return -1;
	sum->bytes += file.st_size;
	sum->hash = hash_span(sum->hash, span_of(path));
	sum->hash = hash_number(hash_number(sum->hash, file.st_dev), file.st_ino);
	sum->hash = hash_number(sum->hash, file.st_size);
	sum->hash = hash_number(hash_number(sum->hash, timespec_ns(file.st_mtim)),
				timespec_ns(file.st_ctim));
	return 0;
}

int64_t fingerprint_of(const char *const *paths, size_t path_count, const char *const *options,
		       size_t option_count)
{
	struct file_sum sum = { hash_span(0, span_of(PACKAGE_VERSION)) };
	struct error ignored;
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	sum.now_ns = timespec_ns(now);
	for (size_t i = 0; i < option_count; i++)
		sum.hash = options[i] ? hash_span(sum.hash, span_of(options[i]))
				      : hash_number(sum.hash, 1);
	for (size_t i = 0; i < path_count; i++) {
		sum.hash = hash_span(sum.hash, span_of(paths[i]));
		if (strcmp(paths[i], "-") == 0 || access(paths[i], R_OK) < 0 ||
		    walk_files(paths[i], add_file, &sum, &ignored) < 0)
			return UNKNOWN;
	}
	return sum.bytes < LEAST_BYTES ? UNKNOWN : (int64_t)(sum.hash >> 1);
}
