/* The whole terminal on standard output, redrawn in place. What it showed before comes back. */
#ifndef GCSIFT_CLI_SCREEN_H
#define GCSIFT_CLI_SCREEN_H

#include "render/terminal.h"

/* Starts zeroed. */
struct screen {
	struct terminal terminal;
	int rows;
	char *frame;
	size_t frame_size;
	bool is_open;
};

/* Returns where to write the next frame, as wide as the terminal is now. */
struct terminal *screen_begin_frame(struct screen *screen);
/* Shows as many of its lines as fit. */
void screen_end_frame(struct screen *screen);
void screen_close(struct screen *screen);

#endif
