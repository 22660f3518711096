#include <platform/process.h>

#include <signal.h>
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
