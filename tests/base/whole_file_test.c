#include "base/whole_file.h"
#include "support/shell.h"

#include <signal.h>
#include <sys/resource.h>

Test(whole_file, the_old_content_stands_until_the_commit)
{
	struct whole_file file;
	struct error err;

	shell_ok("echo old > page && chmod 640 page && ln -s page link");
	cr_assert(whole_file_open(&file, scratch_path("link"), &err) == 0);
	fputs("new\n", file.out);
	fflush(file.out);
	cr_expect_str_eq(shell_ok("cat page"), "old\n");
	cr_assert(whole_file_commit(&file, &err) == 0);
	cr_expect_str_eq(shell_ok("cat page; stat -c %%a page; readlink link; ls -A"),
			 "new\n640\npage\nlink\npage\n");
}

Test(whole_file, a_discarded_file_leaves_nothing)
{
	struct whole_file file;
	struct error err;

	cr_assert(whole_file_open(&file, scratch_path("page"), &err) == 0);
	fputs("half", file.out);
	whole_file_discard(&file);
	cr_expect_str_eq(shell_ok("ls -A"), "");
}

Test(whole_file, a_write_that_fails_keeps_the_old_file)
{
	static const char bytes[100000];
	struct rlimit before, small;
	struct error err;
	int status;

	write_scratch("page", "old\n");
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &before);
	small = (struct rlimit){ 1000, before.rlim_max };
	setrlimit(RLIMIT_FSIZE, &small);
	status = whole_file_write(scratch_path("page"), bytes, sizeof bytes, &err);
	setrlimit(RLIMIT_FSIZE, &before);
	cr_assert(status == -1);
	expect_contains(err.message, "page: File too large");
	cr_expect_str_eq(shell_ok("cat page; ls -A"), "old\npage\n");
}

Test(whole_file, a_missing_folder_is_named)
{
	struct error err;

	cr_assert(whole_file_write(scratch_path("none/page"), "x", 1, &err) == -1);
	expect_contains(err.message, "none/page: No such file");
}

Test(whole_file, a_link_to_a_missing_file_stays_a_link)
{
	struct error err;

	shell_ok("mkdir out && ln -s page out/link && ln -s loop loop");
	cr_assert(whole_file_write(scratch_path("out/link"), "new\n", 4, &err) == 0);
	cr_expect_str_eq(shell_ok("readlink out/link; cat out/page"), "page\nnew\n");
	cr_expect(whole_file_write(scratch_path("loop"), "new\n", 4, &err) == -1);
}
