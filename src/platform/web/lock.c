/* Tabs share the browser's storage, and the page's scripts keep the locks between them. */
#include <platform/folders.h>

#include <stdlib.h>

bool page_lock_folder(const char *folder);
void page_unlock_folder(const char *folder);

struct fp_folder_lock {
    fp_path folder;
};

fp_io_error fp_folder_lock_acquire(const char *folder, fp_folder_lock **lock) {
    fp_folder_lock *made = malloc(sizeof *made);
    if (made == NULL) {
        return FP_IO_MEMORY;
    }
    if (!page_lock_folder(folder)) {
        free(made);
        return FP_IO_LOCKED;
    }
    made->folder = fp_path_of(folder);
    *lock = made;
    return FP_IO_OK;
}

void fp_folder_lock_release(fp_folder_lock *lock) {
    if (lock != NULL) {
        page_unlock_folder(lock->folder.text);
    }
    free(lock);
}
