AC_INIT([gcsift], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

cflags_were_given=${CFLAGS+yes}
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

# The parser is many small functions in many files: it runs a fifth faster optimised as a whole.
# Fat objects keep the library usable whichever ar and linker are at hand.
AS_IF([test "$cflags_were_given" != yes], [
	plain_cflags=$CFLAGS
	AC_MSG_CHECKING([whether $CC can optimise at link time])
	CFLAGS="$CFLAGS -flto=auto -ffat-lto-objects -Werror"
	AC_LINK_IFELSE([AC_LANG_PROGRAM()],
		[AC_MSG_RESULT([yes]); CFLAGS="$plain_cflags -flto=auto -ffat-lto-objects"],
		[AC_MSG_RESULT([no]); CFLAGS=$plain_cflags])
])

AC_SYS_LARGEFILE
AC_SEARCH_LIBS([sqrt], [m])

PKG_CHECK_MODULES([DEPS], [libpcre2-8 sqlite3 >= 3.35 libarchive jansson])
PKG_CHECK_MODULES([CRITERION], [criterion >= 2.4], [],
	[AC_MSG_WARN([Criterion not found: "make check" needs it])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
