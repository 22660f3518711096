/* Why a call to the system failed. */
#ifndef PLATFORM_ERROR_H
#define PLATFORM_ERROR_H

/* One of the values below, or a positive number that is the system's own. */
typedef int fp_io_error;

enum {
    FP_IO_OK = 0,
    FP_IO_MEMORY = -1,
    FP_IO_LONG_PATH = -2,
    FP_IO_NOT_A_FILE = -3,
    FP_IO_TOO_LARGE = -4,
    FP_IO_ABANDONED = -5,
    FP_IO_LOCKED = -6,
    FP_IO_NO_HOME = -7
};

/* The cause, without a full stop. Use it before the next call. */
const char *fp_io_error_text(fp_io_error error);

#endif
