/* Listing, making, locking and removing folders, and finding those of the user. */
#ifndef PLATFORM_FOLDERS_H
#define PLATFORM_FOLDERS_H

#include <platform/error.h>
#include <platform/paths.h>

bool fp_folder_exists(const char *path);

/* Returns false to end the listing. */
typedef bool fp_entry_fn(void *context, const char *name);

/* Visits each name but "." and "..", in no order. After an error it has visited none. */
fp_io_error fp_folder_list(const char *folder, fp_entry_fn *visit, void *context);

/* Makes the folder and those above it that are missing, for this user alone. */
fp_io_error fp_folder_make(const char *folder);

/* Makes a folder with a name of its own in `parent`, which exists. */
fp_io_error fp_folder_make_unique(const char *parent, fp_path *made);

/* Removes the folder and the files in it. Fails if it holds another folder. */
fp_io_error fp_folder_remove(const char *folder);

/* Held until it is released or the process ends, however that happens. */
typedef struct fp_folder_lock fp_folder_lock;

/* Does not wait: gives FP_IO_LOCKED if the folder has a lock, even one of this process. */
fp_io_error fp_folder_lock_acquire(const char *folder, fp_folder_lock **lock);

/* Takes NULL, and the lock of a folder that has been removed. */
void fp_folder_lock_release(fp_folder_lock *lock);

typedef enum fp_user_folder {
    FP_USER_HOME,
    FP_USER_CONFIG, /* Footpath's preferences */
    FP_USER_STATE   /* Footpath's recovery copies, in a folder within it */
} fp_user_folder;

/* Does not make the folder. */
fp_io_error fp_folder_of_user(fp_user_folder which, fp_path *folder);

#endif
