#include "base/process.h"
#include "support/shell.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>

Test(process, streams_of_any_size_and_the_status_come_back)
{
	const char *const arguments[] = { "sh", "-c", "cat; echo \"$0\" >&2; exit 3", "$(id) *",
					  NULL };
	size_t size = 3000000;
	char *input = memset(keep(malloc(size)), 'x', size);
	struct process_result result;

	cr_assert(process_run(arguments, environ, (struct span){ input, input + size }, 0,
			      &result) == 0);
	cr_expect_eq(WEXITSTATUS(result.status), 3);
	cr_expect(span_length(result.output) == size && memcmp(result.output.at, input, size) == 0);
	cr_expect_str_eq(result.messages.at, "$(id) *\n");
	process_result_release(&result);
}

Test(process, a_missing_program_is_told_from_one_that_fails)
{
	const char *const arguments[] = { "gcsift-no-such-program", NULL };
	struct process_result result;

	cr_expect(process_run(arguments, environ, span_of(""), 0, &result) == -1 &&
		  errno == ENOENT);
	process_result_release(&result);
}
