AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Isrc $(DEPS_CFLAGS)
# A span that is copied as a vector, just after a store to one of its halves, stalls the processor.
AM_CFLAGS = -std=c11 -fno-tree-slp-vectorize -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wvla -Wundef -Wno-missing-field-initializers $(WERROR) \
	$(PROFILE_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = gcsift
gcsift_SOURCES = src/cli/main.c
gcsift_LDADD = libgcsift.a $(DEPS_LIBS)

# Everything but main(), so that the tests can link it. Each folder lists its own files.
noinst_LIBRARIES = libgcsift.a
libgcsift_a_SOURCES =

check_PROGRAMS = gcsift-tests
gcsift_tests_SOURCES =
gcsift_tests_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CRITERION_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
gcsift_tests_LDADD = libgcsift.a $(DEPS_LIBS) $(CRITERION_LIBS)
TESTS = gcsift-tests

# SQL, HTML, CSS and gnuplot files become NAME.inc: the body of a NUL-terminated char array.
EMBEDDED =
GENERATED = $(EMBEDDED:=.inc) src/render/templates.inc src/store/statement_names.inc
BUILT_SOURCES = $(GENERATED)
CLEANFILES = $(BUILT_SOURCES)
%.inc: %
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
		{ od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g'; echo 0; } > $@
# Those under render/, as rows of { name, text }.
src/render/templates.inc: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && for file in $(filter src/render/%,$(EMBEDDED)); do \
		printf '{ "%s", (const char[]){\n#include "%s.inc"\n} },\n' "$${file##*/}" "$${file#src/}"; \
	done > $@

src/store/statement_names.inc: src/store/statements.sql
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -n 's/^-- name: \(.*\)/\1,/p' $< > $@

EXTRA_DIST = $(EMBEDDED) bootstrap docs fixtures src/cli/completion.bash
dist_man_MANS = man/gcsift.1
dist_doc_DATA = NEWS

completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) $(DESTDIR)$(completiondir) $(DESTDIR)$(docdir)
	$(INSTALL_DATA) $(srcdir)/docs/* $(DESTDIR)$(docdir)
	$(INSTALL_DATA) $(srcdir)/src/cli/completion.bash $(DESTDIR)$(completiondir)/gcsift
uninstall-local:
	rm -f $(DESTDIR)$(completiondir)/gcsift
	for page in $(srcdir)/docs/*; do rm -f "$(DESTDIR)$(docdir)/$${page##*/}"; done

# Builds and tests a copy with counters. Needs gcovr.
.PHONY: coverage
coverage:
	$(MKDIR_P) coverage
	cd coverage && { test -f Makefile || $(abs_srcdir)/configure --quiet CFLAGS='-O0 --coverage'; }
	find coverage \( -name '*.gcda' -o -name '*conftest*' \) -delete
	$(MAKE) -C coverage
	$(MAKE) -C coverage check
	gcovr --root $(realpath $(srcdir)) --filter $(realpath $(srcdir))/src/ --print-summary --fail-under-line 90 \
		--output coverage/lines.txt coverage

# A folder includes only those before it; tests/lint/structure.py takes the order from here.
include src/base/local.am
include src/model/local.am
include src/hotspot/local.am
include src/input/local.am
include src/parse/local.am
include src/analysis/local.am
include src/findings/local.am
include src/predict/local.am
include src/advice/local.am
include src/study/local.am
include src/store/local.am
include src/chart/local.am
include src/render/local.am
include src/cli/local.am
include src/training.am
include tests/local.am

distclean-local:
	rm -rf check-jvm.d coverage fuzz
