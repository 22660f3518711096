/* The process and its clock on POSIX. */
#include <platform/process.h>

#include <signal.h>
#include <time.h>
#include <unistd.h>

void fp_process_prepare(void) {
    signal(SIGXFSZ, SIG_IGN);
}

size_t fp_core_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

bool fp_stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

double fp_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
