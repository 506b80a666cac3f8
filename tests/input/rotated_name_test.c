#include "base/memory.h"
#include "input/rotated_name.h"

#include <criterion/criterion.h>

Test(rotated_name, only_known_suffixes_are_stripped)
{
	static const char *const names[][2] = {
		{ "logs/gc.log.3", "logs/gc.log" },
		{ "gc.log.12.current", "gc.log" },
		{ "gc.log.1.gz", "gc.log" },
		{ "gc.log-20260301.zst", "gc.log" },
		{ "gc.log.2026-03-01.0", "gc.log" },
		{ "0.log.20260301-140509.gz", "0.log" },
		{ "10.0.0.1-gc.log", "10.0.0.1-gc.log" },
		{ "gc-10.0.0.1", "gc-10.0.0.1" },
		{ "gc.log.31337", "gc.log.31337" },
		{ "gc-2026-03-01_14-05-09.log.0", "gc-2026-03-01_14-05-09.log" },
		{ "v1.2/gc", "v1.2/gc" },
		{ ".gz", "" },
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		cr_expect(span_is(rotation_stem(names[i][0]), names[i][1]), "%s", names[i][0]);
}
