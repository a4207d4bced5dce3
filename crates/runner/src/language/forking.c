/* Linked into a C or C++ program. Only if the runner asks for it, the program waits here, before its own
 * static initialisers, and is forked for each run. `helper/forking.rs` has the messages. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Other C libraries give a constructor no arguments. */
#if defined(__GLIBC__) || defined(__APPLE__)

/* Returns only in a copy. It calls nothing whose name solutions like to use, such as `read`. */
__attribute__((noinline)) static void serve(int channel, int argc, char **argv) {
    char text[1024];
    unsetenv("GRIDSOLVE_FORK");
    while (recv(channel, text, sizeof text, 0) > 0) {
        struct rusage usage;
        int status;
        pid_t copy = fork();
        if (copy == 0) {
            const char *argument = text;
            for (int index = 1; index < argc; index++, argument += strlen(argument) + 1) {
                argv[index] = strdup(argument);
            }
            close(channel);
            return;
        }
        if (copy < 0 || wait4(copy, &status, 0, &usage) < 0) break;
        long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
        long micros = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        send(channel, text, snprintf(text, sizeof text, "%d %ld %ld", status, micros, usage.ru_maxrss), 0);
    }
    _exit(0);
}

/* In any other run it calls no function, so the program finds its stack as it would without us. */
__attribute__((constructor(101))) static void wait_if_asked(int argc, char **argv, char **variables) {
    for (; *variables; variables++) {
        const char *wanted = "GRIDSOLVE_FORK=", *found = *variables;
        while (*wanted && *wanted == *found) wanted++, found++;
        if (!*wanted) {
            serve(atoi(found), argc, argv);
            return;
        }
    }
}

#endif
