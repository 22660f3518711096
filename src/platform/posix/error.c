#include <platform/error.h>

#include <errno.h>
#include <string.h>

const char *fp_io_error_text(fp_io_error error) {
    switch (error) {
    case FP_IO_MEMORY:
        return strerror(ENOMEM);
    case FP_IO_LONG_PATH:
        return strerror(ENAMETOOLONG);
    case FP_IO_NOT_A_FILE:
        return "it is not a regular file";
    case FP_IO_TOO_LARGE:
        return "it is too large";
    case FP_IO_ABANDONED:
        return "it was abandoned";
    case FP_IO_LOCKED:
        return "it is in use";
    case FP_IO_NO_HOME:
        return "HOME is not set to an absolute path";
    default:
        return strerror(error);
    }
}
