#include "base/base64.h"

#include "base/memory.h"

#include <stdint.h>

char *base64_of(const void *bytes, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	const uint8_t *in = bytes;
	char *text = xcalloc(size / 3 + 2, 4), *out = text;

	for (size_t at = 0; at < size; at += 3) {
		uint32_t bits = 0;

		for (size_t i = 0; i < 3; i++)
			bits = bits << 8 | (at + i < size ? in[at + i] : 0);
		for (size_t i = 0; i < 4; i++)
			*out++ = (char)(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
	}
	return text;
}
