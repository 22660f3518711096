/* run_into of terminal.h, for POSIX. */
#include "terminal.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_STARTED = 127 };

static void become_cli(const char *out, const char *err, const char *const *arguments) {
    char *argv[MOST_ARGUMENTS + 2] = {CLI};
    for (size_t i = 0; arguments[i] != NULL && i < MOST_ARGUMENTS; i++) {
        argv[i + 1] = (char *)arguments[i];
    }
    /* A sanitizer reserves terabytes of addresses. */
    const struct rlimit cap = {1 << 30, 1 << 30};
    if (freopen(out, "w", stdout) != NULL && freopen(err, "w", stderr) != NULL &&
        (SANITIZED || setrlimit(RLIMIT_AS, &cap) == 0)) {
        execv(CLI, argv);
    }
    _exit(NOT_STARTED);
}

void run_into(const char *out, const char *err, int status, const char *const *arguments) {
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        become_cli(out, err, arguments);
    }
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(WIFEXITED(ending));
    assert_int_equal(WEXITSTATUS(ending), status);
}
