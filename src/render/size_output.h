#ifndef GCSIFT_RENDER_SIZE_OUTPUT_H
#define GCSIFT_RENDER_SIZE_OUTPUT_H

#include "predict/container.h"
#include "render/json.h"
#include "render/terminal.h"
#include "study/study.h"

struct size_answer {
	const struct study *study;
	size_t run_count; /* of which that run needs the most */
	struct sizing sizing;
	const struct container_plan *container; /* or NULL */
};

void size_print(const struct size_answer *answer, struct terminal *terminal);
json_t *size_json(const struct size_answer *answer);

#endif
