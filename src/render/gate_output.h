/* The results of `check`, for a person and for a CI server. */
#ifndef GCSIFT_RENDER_GATE_OUTPUT_H
#define GCSIFT_RENDER_GATE_OUTPUT_H

#include "render/terminal.h"
#include "study/gate.h"

void gate_print(const struct gate *gate, struct terminal *terminal);
void gate_write_junit(const struct gate *gate, FILE *out);
/* For a check that could not be made. */
void gate_write_junit_error(const char *message, FILE *out);

#endif
