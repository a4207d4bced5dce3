/* Linked into a C or C++ program on Windows, so that a crash says why it happened. */

#include <signal.h>
#include <stdio.h>

#ifdef __cplusplus
#include <exception>
#endif

#ifdef __GLIBCXX__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* GCC aborts without a word if an exception is thrown again and never caught. Containers do that. */
static void name_the_exception(int) {
    if (std::uncaught_exception()) std::terminate();
}
#endif

/* The priority makes it run before the constructors of the program's globals. */
__attribute__((constructor(101))) static void prepare(void) {
    /* msvcrt.dll buffers standard error if it is a pipe, and a crash loses the buffer. */
    setvbuf(stderr, NULL, _IONBF, 0);
#ifdef __GLIBCXX__
    signal(SIGABRT, name_the_exception);
#endif
}
