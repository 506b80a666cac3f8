#ifndef GCSIFT_BASE_ERROR_H
#define GCSIFT_BASE_ERROR_H

#include <errno.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Travels up to main(), which prints it as inert text. Names the object, cause and remedy. */
struct error {
	char message[4096];
};

/* Both return -1, so that a failing function can end with `return error_set(...)`. */
int error_set(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);
/* "OBJECT: " and the text of errno. */
int error_errno(struct error *err, const char *object);

/* The result of a system call, which is made again whenever a signal interrupts it. */
#define RETRY_ON_EINTR(call)                                     \
	__extension__({                                          \
		long result_;                                    \
                                                                 \
		while ((result_ = (call)) < 0 && errno == EINTR) \
			continue;                                \
		result_;                                         \
	})

#endif
