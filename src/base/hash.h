#ifndef GCSIFT_BASE_HASH_H
#define GCSIFT_BASE_HASH_H

#include "base/span.h"

#include <stdint.h>

#define HASH_FACTOR UINT64_C(0x9e3779b97f4a7c15)

/* Quick and the same on every machine; not proof against a forger. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
	hash = (hash ^ number) * HASH_FACTOR;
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

/* Sixteen bytes in one step where the processor can, so the result is not for storing. */
static inline uint64_t hash_sixteen(uint64_t key, const char *at)
{
#ifdef __SIZEOF_INT128__
	__uint128_t product =
		(__uint128_t)(key ^ load_eight(at)) * (HASH_FACTOR ^ load_eight(at + 8));

	return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
	return hash_number(hash_number(key, load_eight(at)), load_eight(at + 8));
#endif
}

/* Not for storing either. Each block has a key of its own, so none waits for the one before. */
static inline uint64_t hash_line(struct span text)
{
	uint64_t key = span_length(text) * HASH_FACTOR, sum = 0;

	if (span_length(text) < 16)
		return hash_span(0, text);
	for (const char *at = text.at; at < text.end - 16; at += 16, key += HASH_FACTOR)
		sum += hash_sixteen(key, at);
	return sum + hash_sixteen(key, text.end - 16);
}

#endif
