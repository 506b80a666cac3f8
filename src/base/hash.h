#ifndef GCSIFT_BASE_HASH_H
#define GCSIFT_BASE_HASH_H

#include "base/span.h"

#include <stdint.h>

/* Quick and the same on every machine; not proof against a forger. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
	hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
	return hash ^ (hash >> 29);
}

static inline uint64_t hash_span(uint64_t hash, struct span text)
{
	uint64_t word = span_length(text);

	for (; span_length(text) >= 8; text.at += 8)
		hash = hash_number(hash, load_eight(text.at));
	for (; !span_empty(text); text.at++)
		word = word << 8 | (unsigned char)*text.at;
	return hash_number(hash, word);
}

#endif
