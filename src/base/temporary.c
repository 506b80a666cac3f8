#include "base/temporary.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* /var/tmp before /tmp, as SQLite has it, because /tmp is often memory. */
static const char *temporary_folder(void)
{
	const char *chosen = getenv("TMPDIR");

	if (chosen && *chosen)
		return chosen;
	return access("/var/tmp", W_OK | X_OK) == 0 ? "/var/tmp" : "/tmp";
}

int temporary_open(void)
{
	char *path = xasprintf("%s/gcsift-XXXXXX", temporary_folder());
	int fd = mkstemp(path);

	if (fd >= 0)
		unlink(path);
	free(path);
	return fd;
}

int temporary_error(struct error *err)
{
	const char *cause = strerror(errno);

	return error_set(
		err,
		"a temporary file in %s: %s; free some space there, or set TMPDIR to another folder",
		temporary_folder(), cause);
}
