#include "cli/screen.h"

#include "base/memory.h"
#include "cli/console.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The alternate screen, without a cursor and without wrapping. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[?7h\033[?25h\033[?1049l"
#define USUAL_ROWS 24
#define FEWEST_COLUMNS 40

/* Ctrl-Z and Ctrl-\ hand the terminal back first. */
static void step_aside(int signal_number)
{
	if (write(STDOUT_FILENO, LEAVE, strlen(LEAVE)) < 0 || signal_number == SIGQUIT) {
		signal(signal_number, SIG_DFL);
		raise(signal_number);
	} else if (raise(SIGSTOP) == 0 && write(STDOUT_FILENO, ENTER, strlen(ENTER)) < 0) {
		signal(signal_number, SIG_DFL);
	}
}

struct terminal *screen_begin_frame(struct screen *screen)
{
	struct winsize size = { 0 };

	ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
	screen->rows = size.ws_row ? size.ws_row : USUAL_ROWS;
	screen->terminal = (struct terminal){
		must_exist(open_memstream(&screen->frame, &screen->frame_size)),
		console_terminal(NULL).colour,
		size.ws_col == 0	       ? TERMINAL_WIDTH
		: size.ws_col < FEWEST_COLUMNS ? FEWEST_COLUMNS
					       : size.ws_col,
	};
	return &screen->terminal;
}

void screen_end_frame(struct screen *screen)
{
	const char *line;

	fclose(screen->terminal.out);
	if (!screen->is_open) {
		/* A frame goes out in one piece, or it flickers. */
		setvbuf(stdout, NULL, _IOFBF, 0);
		fputs(ENTER, stdout);
		signal(SIGTSTP, step_aside);
		signal(SIGQUIT, step_aside);
	}
	screen->is_open = true;
	line = screen->frame;
	for (int row = 1; row <= screen->rows; row++) {
		size_t length = strcspn(line, "\n");
		bool is_cut = row == screen->rows && line[length] && line[length + 1];

		printf("\033[%dH\033[K%.*s", row, is_cut ? 0 : (int)length, line);
		if (is_cut)
			fputs("  ... more than fits; Ctrl-C prints the summary", stdout);
		line += length + (line[length] != '\0');
	}
	free(screen->frame);
}

void screen_close(struct screen *screen)
{
	if (!screen->is_open)
		return;
	signal(SIGTSTP, SIG_DFL);
	signal(SIGQUIT, SIG_DFL);
	fputs(LEAVE, stdout);
	fflush(stdout);
	screen->is_open = false;
}
