#include <platform/folders.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

struct fp_folder_lock {
    int descriptor;
};

/* An flock on the folder itself, which is what an editor of 0.1.0 holds and looks for. */
fp_io_error fp_folder_lock_acquire(const char *folder, fp_folder_lock **lock) {
    fp_folder_lock *made = malloc(sizeof *made);
    if (made == NULL) {
        return FP_IO_MEMORY;
    }
    made->descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (made->descriptor < 0 || flock(made->descriptor, LOCK_EX | LOCK_NB) != 0) {
        const int error = errno;
        fp_folder_lock_release(made);
        return error == EWOULDBLOCK ? FP_IO_LOCKED : error;
    }
    *lock = made;
    return FP_IO_OK;
}

void fp_folder_lock_release(fp_folder_lock *lock) {
    if (lock != NULL && lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    free(lock);
}
