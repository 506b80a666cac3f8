AC_INIT([gcsift], [0.2.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

# See src/training.am. Fat objects suit any ar and linker.
AC_ARG_ENABLE([pgo], [AS_HELP_STRING([--enable-pgo],
	[optimise by a profile and across files (needs GCC, and an awk with mktime)])])
AS_IF([test "$enable_pgo" = yes], [
	PROFILE_CFLAGS="-flto=auto -ffat-lto-objects -fprofile-use -fprofile-partial-training \
-Wno-missing-profile"
	plain_cflags=$CFLAGS
	CFLAGS="$CFLAGS $PROFILE_CFLAGS -Werror"
	AC_RUN_IFELSE([AC_LANG_PROGRAM()], [], [AC_MSG_ERROR([--enable-pgo needs GCC 10 or later])],
		[AC_MSG_ERROR([--enable-pgo runs what it builds, so it cannot cross-compile])])
	CFLAGS=$plain_cflags
	$AWK 'BEGIN { mktime("") }' 2>/dev/null ||
		AC_MSG_ERROR([--enable-pgo needs an awk with mktime])
])
AC_SUBST([PROFILE_CFLAGS])
AM_CONDITIONAL([PGO], [test "$enable_pgo" = yes])

AC_SYS_LARGEFILE
AC_SEARCH_LIBS([sqrt], [m])

PKG_CHECK_MODULES([DEPS], [libpcre2-8 >= 10.34 sqlite3 >= 3.35 libarchive zlib jansson])
PKG_CHECK_MODULES([CRITERION], [criterion >= 2.4], [],
	[AC_MSG_WARN([Criterion not found: "make check" needs it])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
