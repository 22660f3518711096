/* run_into of terminal.h, for Windows. Wine cannot cap a program's memory. */
#include "../cli/terminal.h"

#define WIN32_LEAN_AND_MEAN
#include <string.h>
#include <windows.h>

/* In quotes, before which backslashes count double. */
static char *add_word(char *end, const char *word) {
    *end++ = '"';
    for (size_t slashes = 0;; slashes = *word++ == '\\' ? slashes + 1 : 0) {
        if (*word == '"' || *word == '\0') {
            const size_t more = *word == '"' ? slashes + 1 : slashes;
            end = (char *)memset(end, '\\', more) + more;
        }
        if (*word == '\0') {
            *end++ = '"';
            *end++ = ' ';
            return end;
        }
        *end++ = *word;
    }
}

static HANDLE output_to(const char *path) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

void run_into(const char *out, const char *err, int status, const char *const *arguments) {
    char line[1 << 15] = "";
    char *end = add_word(line, CLI);
    for (size_t i = 0; arguments[i] != NULL; i++) {
        assert_true(2 * strlen(arguments[i]) + 4 < (size_t)(line + sizeof line - end));
        end = add_word(end, arguments[i]);
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = output_to(out),
                          .hStdError = output_to(err)};
    PROCESS_INFORMATION child;
    assert_true(
        CreateProcessA(CLI, line, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &start, &child));
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD ending = 0;
    GetExitCodeProcess(child.hProcess, &ending);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);
    assert_int_equal(ending, status);
}
