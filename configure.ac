AC_INIT([gcsift], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

cflags_were_given=${CFLAGS+yes}
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

# Without CFLAGS of the user's, and with GCC, the build is tuned: see src/training.am.
# Fat objects suit any ar and linker. Vectorised copies of spans stall the parser.
tuned=no
AS_IF([test "$cflags_were_given" != yes && test "$cross_compiling" = no], [
	plain_cflags=$CFLAGS
	PROFILE_CFLAGS="-flto=auto -ffat-lto-objects -fprofile-use -fprofile-partial-training \
-Wno-missing-profile -Wno-coverage-mismatch"
	AC_MSG_CHECKING([whether $CC can optimise by a profile])
	CFLAGS="$plain_cflags -O3 -fno-tree-slp-vectorize $PROFILE_CFLAGS -Werror"
	AC_LINK_IFELSE([AC_LANG_PROGRAM()],
		[tuned=yes CFLAGS="$plain_cflags -O3 -fno-tree-slp-vectorize"],
		[PROFILE_CFLAGS= CFLAGS=$plain_cflags])
	AC_MSG_RESULT([$tuned])
])
AC_SUBST([PROFILE_CFLAGS])
AM_CONDITIONAL([TUNED], [test "$tuned" = yes])

AC_SYS_LARGEFILE
AC_SEARCH_LIBS([sqrt], [m])

PKG_CHECK_MODULES([DEPS], [libpcre2-8 sqlite3 >= 3.35 libarchive zlib jansson])
PKG_CHECK_MODULES([CRITERION], [criterion >= 2.4], [],
	[AC_MSG_WARN([Criterion not found: "make check" needs it])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
