#include "render/terminal.h"
#include "support/shell.h"
#include "support/steady_log.h"

static char *written;
static size_t written_size;

static struct terminal open_terminal(bool colour)
{
	return (struct terminal){ open_memstream(&written, &written_size), colour };
}

static const char *close_terminal(struct terminal *terminal)
{
	fclose(terminal->out);
	return keep(written);
}

static void put_paragraph(struct terminal *terminal, int margin, enum style style, const char *text)
{
	terminal_tab(terminal, margin);
	terminal_put(terminal, (struct text_layout){ style }, text);
	terminal_end_line(terminal);
}

Test(terminal, a_number_keeps_its_unit_and_wraps_to_the_margin)
{
	struct terminal terminal = open_terminal(false);

	put_paragraph(&terminal, 70, STYLE_BOLD, "took 12.4 ms, once");
	cr_expect_str_eq(close_terminal(&terminal),
			 shell_ok("printf '%%70s%%s\\n' '' took '' '12.4 ms,' '' once"));
}

Test(terminal, colour_surrounds_text_and_never_comes_from_it)
{
	struct terminal terminal = open_terminal(true);

	put_paragraph(&terminal, 0, STYLE_BOLD, "a\033[2J\nb");
	cr_expect_str_eq(close_terminal(&terminal), "\033[1ma\\x1b[2J\\x0ab\033[0m\n");
}

Test(terminal, a_cell_cuts_the_middle_of_a_name_and_never_a_number)
{
	struct terminal terminal = open_terminal(false);

	terminal_put(&terminal, (struct text_layout){ .cell_width = -10 }, "frontend-17.log");
	terminal_put(&terminal, (struct text_layout){ .cell_width = 4 }, "1,000,000");
	terminal_put(&terminal, (struct text_layout){ .cell_width = 4 }, "7");
	terminal_put(&terminal, (struct text_layout){ .cell_width = -7 }, "日本語の名前");
	terminal_end_line(&terminal);
	cr_expect_str_eq(close_terminal(&terminal), "fron...log 1,000,000   7日..前\n");
}

Test(terminal, wrapping_loses_nothing_and_stays_in_its_columns)
{
	static const char *const pieces[] = {
		" ", " ", "7",	" ms", "word",
		"/", "é", "語", "x",   "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
	};
	uint64_t seed = 1;

	for (int round = 0; round < 300; round++) {
		struct terminal terminal = open_terminal(false);
		char text[4000] = "", *end = text;
		const char *got, *want = text;

		for (uint64_t left = random_below(&seed, 100); left > 0; left--)
			end = stpcpy(end, pieces[random_below(&seed, 10)]);
		put_paragraph(&terminal, (int)random_below(&seed, 85), STYLE_PLAIN, text);
		got = close_terminal(&terminal);
		expect_tidy_lines(got);
		do {
			got += strspn(got, " \n");
			want += strspn(want, " ");
			cr_assert(*got == *want, "round %d", round);
		} while (got++, *want++);
	}
}
