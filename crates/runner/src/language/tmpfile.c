/* Linked into a confined C or C++ program. The C library's `tmpfile` always uses /tmp, which is closed. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);
    if (file < 0) return NULL;
    unlink(name);
    return fdopen(file, "w+");
}
