/* Runs gcsift as a user would. What these return is freed when the test's process ends. */
#ifndef GCSIFT_TESTS_SHELL_H
#define GCSIFT_TESTS_SHELL_H

#include "base/error.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdint.h>
#include <string.h>

struct outcome {
	int status; /* 128 and the signal, after one */
	const char *out, *err;
};

/*
 * Runs a bash command in the test's own empty folder, with the built gcsift first on PATH.
 * $JVM and $FIELD are the folders under fixtures/, $FIXTURES is that, and $SOURCE the checkout.
 */
struct outcome shell(const char *format, ...) PRINTF_LIKE(1, 2);
/* The same, asserting status 0. Returns standard output. */
const char *shell_ok(const char *format, ...) PRINTF_LIKE(1, 2);
/* The same, parsed as JSON. */
json_t *shell_json(const char *format, ...) PRINTF_LIKE(1, 2);

/* The nth run of a `summary --json` answer, and a figure of a run, NAN when null. */
json_t *run_of(json_t *summary, size_t nth);
double figure_of(json_t *run, const char *name);

/* The path of a file in the test's folder. */
const char *scratch_path(const char *name);
void write_scratch(const char *name, const char *text);
/* Has a malloc'd block freed at exit. */
void *keep(void *block);

/* A seeded generator for property tests: a number below the bound. */
uint64_t random_below(uint64_t *state, uint64_t bound);

#define expect_contains(text, part) \
	cr_expect(strstr(text, part) != NULL, "no \"%s\" in:\n%s", part, text)
#define expect_lacks(text, part) cr_expect(strstr(text, part) == NULL, "\"%s\" in:\n%s", part, text)

#endif
