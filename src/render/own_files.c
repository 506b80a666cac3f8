#include "render/own_files.h"

#include "base/memory.h"
#include "base/whole_file.h"

#include <string.h>

#define PAGE_START "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"

/* How they begin. A file that merely quotes or embeds a report is somebody else's. */
static const char *const signatures[] = {
	PAGE_START "<meta name=\"generator\" content=\"gcsift ",
	/* The pages of 0.1.0 name no generator. */
	PAGE_START
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta name=\"color-scheme\" content=\"light dark\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
	"style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
	"<link rel=\"icon\" href=\"data:,\">\n<title>GC ",
	JUNIT_START,
	"# TYPE gcsift_pause_seconds histogram\n",
	"{\n  \"schema\": 1,\n  \"runs\": [\n    {\n      \"id\": ",
};

bool is_own_file(const char *path)
{
	struct stat status;
	FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
	char head[512];

	if (!file)
		return false;
	head[fread(head, 1, sizeof head - 1, file)] = '\0';
	fclose(file);
	for (size_t i = 0; i < COUNT_OF(signatures); i++)
		if (strncmp(head, signatures[i], strlen(signatures[i])) == 0)
			return true;
	return false;
}

int check_replaceable(const char *path, bool force, struct error *err)
{
	struct stat status;

	if (names_standard_output(path) || stat(path, &status) != 0 ||
	    whole_file_is_stream(&status))
		return 0;
	if (!S_ISREG(status.st_mode))
		return error_set(err, "%s exists and is not a file; name another", path);
	if (force || status.st_size == 0 || is_own_file(path))
		return 0;
	return error_set(err,
			 "%s exists and is not a report of gcsift's; write elsewhere, or add "
			 "--force to replace it",
			 path);
}
