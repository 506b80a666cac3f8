/* libFuzzer's target: any bytes, as one file and as two, through input, parsers and analysis. */
#include "base/memory.h"
#include "chart/timeline.h"
#include "parse/parser.h"
#include "study/study.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct memory_file {
	int fd;
	char path[32];
};

static struct memory_file file_of(const uint8_t *data, size_t size)
{
	struct memory_file file = { memfd_create("log", 0) };

	if (write(file.fd, data, size) != (ssize_t)size)
		abort();
	snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.fd);
	return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	/* A quarter of the inputs become two files that overlap, to reach the joining of files. */
	bool as_two = size % 4 == 0;
	struct memory_file files[] = { file_of(data, as_two ? size * 2 / 3 : size),
				       file_of(data + size / 2, size - size / 2) };
	const char *const paths[] = { files[0].path, files[1].path };
	struct observer timelines = timeline_observer();
	struct studies studies;
	struct parser *parser;
	struct error err;

	/* The search for advice is far slower than the reading. */
	studies_init(&studies, size % 16 == 1 ? STUDY_ADVICE : STUDY_WORKLOAD);
	studies.observer = &timelines;
	parser = parser_new(&studies.sink);
	if (parser_read_paths(parser, paths, as_two ? 2 : 1, &err) == 0)
		parser_finish(parser, &err);
	parser_free(parser);
	studies_release(&studies);
	for (size_t i = 0; i < COUNT_OF(files); i++)
		close(files[i].fd);
	return 0;
}
