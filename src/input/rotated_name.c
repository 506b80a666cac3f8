#include "input/rotated_name.h"

#include "base/memory.h"

#include <ctype.h>

/* Longer numbers are pids. */
#define MAX_NUMBER 9999

static bool cut_suffix(struct span *name, const char *suffix)
{
	if (!span_ends(*name, suffix))
		return false;
	name->end -= strlen(suffix);
	return true;
}

static bool cut_packing(struct span *name)
{
	static const char *const suffixes[] = { ".gz",	".bz2", ".xz",	".zst",
						".lz4", ".zip", ".tgz", ".tar" };

	for (size_t i = 0; i < COUNT_OF(suffixes); i++)
		if (cut_suffix(name, suffixes[i]))
			return true;
	return false;
}

/* In the shape, 9 is any digit and - any of "-_.T". */
static bool cut_shape(struct span *name, const char *shape)
{
	size_t length = strlen(shape);

	if (span_length(*name) <= length)
		return false;
	for (const char *at = name->end - length; *shape; at++, shape++)
		if (*shape == '9' ? !isdigit((unsigned char)*at)
				  : !(*shape == '-' ? strchr("-_.T", *at) != NULL : *at == *shape))
			return false;
	name->end -= length;
	return true;
}

/* As logrotate, the kubelet and logging libraries write them. */
static bool cut_date(struct span *name)
{
	static const char *const shapes[] = { "-20999999-9999999999", "-20999999-999999",
					      "-2099-99-99-99",	      "-2099-99-99",
					      "-2099999999",	      "-20999999" };

	for (size_t i = 0; i < COUNT_OF(shapes); i++)
		if (cut_shape(name, shapes[i]))
			return true;
	return false;
}

static int64_t cut_number(struct span *name)
{
	const char *at = name->end;
	int64_t number = 0;

	for (int unit = 1; unit <= MAX_NUMBER && at > name->at && isdigit((unsigned char)at[-1]);
	     unit *= 10)
		number += (*--at - '0') * unit;
	if (at == name->end || at - name->at < 2 || at[-1] != '.')
		return UNKNOWN;
	name->end = at - 1;
	return number;
}

/* gc-10.0.0.1 */
static bool ends_in_address(struct span name)
{
	for (int part = 0; part < 3; part++)
		if (!known(cut_number(&name)))
			return false;
	return isdigit((unsigned char)name.end[-1]);
}

struct rotated_name rotated_name_in(struct span path)
{
	const char *slash = memrchr(path.at, '/', span_length(path));
	struct rotated_name name = {
		path, { path.at, slash ? slash + 1 : path.at }, path, UNKNOWN
	};

	name.is_pipe = span_is(name.path, "-") || span_starts(name.path, "/dev/fd/") ||
		       span_starts(name.path, "/proc/self/fd/") || span_is(name.path, "/dev/stdin");
	while (cut_packing(&name.stem))
		name.is_packed = true;
	name.is_current = cut_suffix(&name.stem, ".current");
	if (!ends_in_address(name.stem))
		name.number = cut_number(&name.stem);
	name.is_retired = (cut_date(&name.stem) || known(name.number)) && !name.is_current;
	return name;
}

static bool same_span(struct span a, struct span b)
{
	return span_length(a) == span_length(b) && memcmp(a.at, b.at, span_length(a)) == 0;
}

bool same_rotated_set(const char *a, const char *b)
{
	return same_span(rotation_stem(a), rotation_stem(b));
}

/* logrotate's olddir is often a folder within that of the log. */
static bool is_moved_from(const struct rotated_name *old, const struct rotated_name *live)
{
	size_t length = span_length(live->folder);

	return old->is_retired && span_length(old->folder) > length &&
	       memcmp(old->folder.at, live->folder.at, length) == 0 &&
	       same_span((struct span){ old->folder.end, old->stem.end },
			 (struct span){ live->folder.end, live->stem.end });
}

enum nearness rotation_nearness(const struct rotated_name *earlier,
				const struct rotated_name *later)
{
	int64_t step = minus(later->number, earlier->number);

	if (earlier->is_pipe || later->is_pipe)
		return NEAR_FOLDER;
	if (!same_span(earlier->stem, later->stem))
		return same_span(earlier->folder, later->folder) || is_moved_from(earlier, later)
			       ? NEAR_FOLDER
			       : NEAR_NOT;
	if (earlier->is_current && later->number != earlier->number)
		return NEAR_STALE;
	if (!earlier->is_retired || same_span(earlier->path, later->path))
		return NEAR_NAME;
	return step == 1 ? NEAR_NUMBER_UP : step == -1 ? NEAR_NUMBER_DOWN : NEAR_SET;
}
