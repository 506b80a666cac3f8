#include "base/date.h"
#include "base/quantity.h"
#include "base/text.h"
#include "support/shell.h"

#include <math.h>

Test(units, quantities_read_in_three_digits)
{
	cr_expect_str_eq(human_bytes(3264 * KB).text, "3.19 MB");
	cr_expect_str_eq(human_bytes(512).text, "512 B");
	cr_expect_str_eq(human_duration(35000).text, "0.035 ms");
	cr_expect_str_eq(human_duration(312e9).text, "5 min 12 s");
	cr_expect_str_eq(human_duration(7260e9).text, "2 h 1 min");
	cr_expect_str_eq(human_duration(76 * 3600e9).text, "3 d 4 h");
	cr_expect_str_eq(human_count(1411000).text, "1,411,000");
}

Test(units, unknown_is_never_zero)
{
	cr_expect_str_eq(human_bytes((double)UNKNOWN).text, "unknown");
	cr_expect_str_eq(human_duration(NAN).text, "unknown");
	cr_expect(!known(plus(INT64_MAX, 1)));
	cr_expect(!known(minus(5, UNKNOWN)));
}

Test(units, typed_sizes_and_durations)
{
	int64_t got;

	cr_expect(parse_size("1.5g", &got) && got == 1536 * MB);
	cr_expect(parse_duration("30d", 0, &got) && got == 30 * 86400 * NS_PER_S);
	cr_expect(!parse_duration("30", 0, &got));
	cr_expect(parse_duration("1 min 38 s", 0, &got) && got == 98 * NS_PER_S);
	cr_expect(parse_duration("1h30m", 0, &got) && got == 5400 * NS_PER_S);
	cr_expect(!parse_duration("1 min 38", NS_PER_S, &got) &&
		  !parse_duration("1 38 s", 1, &got));
	cr_expect(!parse_size("99999999999t", &got));
	cr_expect(!parse_size("-1", &got));
}

Test(units, dates_honour_their_offset)
{
	int64_t wall_ns;

	cr_assert(parse_date("2026-03-01T00:05:09.12+01:00", &wall_ns, NULL));
	cr_expect_str_eq(date_text(wall_ns).text, "2026-02-28 23:05:09.120");
	cr_expect(!parse_date("2026-02-30", &wall_ns, NULL));
}

Test(units, printable_text_spells_out_controls_and_broken_bytes)
{
	cr_expect_str_eq(keep(text_printable("\033[2J\n担保\xff\xc2\x9b")),
			 "\\x1b[2J\\x0a担保\\xff\\xc2\\x9b");
}
