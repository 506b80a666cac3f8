#include "base/quantity.h"
#include "cli/progress.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>

Test(progress, long_work_shows_on_a_terminal_and_is_wiped, .init = cr_redirect_stderr)
{
	struct progress progress = { .on_terminal = true };

	progress_show(&progress, 4096, UNKNOWN);
	progress.due_ns = 0;
	progress_show(&progress, 25, 100);
	progress_clear(&progress);
	fclose(stderr);
	cr_expect_stderr_eq_str("reading: 4,096 events                   \r"
				"storing: 25%                            \r"
				"                                        \r");
}

Test(progress, nothing_shows_in_a_pipe, .init = cr_redirect_stderr)
{
	struct progress progress;

	progress_init(&progress);
	progress.due_ns = 0;
	progress_show(&progress, 4096, UNKNOWN);
	progress_clear(&progress);
	fclose(stderr);
	cr_expect_stderr_eq_str("");
}
