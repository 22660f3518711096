#include "recovery.h"

#include "preferences.h"
#include <level/message.h>

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const double interval_seconds = 2;
static const char copy_name[] = "level.json";
static const char origin_name[] = "origin";

static fp_path file_in(const shelter *place, const char *name) {
    fp_path path;
    path_join(&path, place->folder.text, name);
    return path;
}

static void release(shelter *place) {
    if (place->folder.text[0] != '\0') {
        close(place->lock);
        place->folder.text[0] = '\0';
    }
}

static bool claim(shelter *place, const fp_path *folder) {
    place->lock = open(folder->text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (place->lock < 0) {
        return false;
    }
    place->folder = *folder;
    if (flock(place->lock, LOCK_EX | LOCK_NB) != 0) {
        release(place);
        return false;
    }
    return true;
}

/* A killed save may have left a temporary file beside the copy. */
static void demolish(shelter *place) {
    DIR *listing = place->folder.text[0] == '\0' ? NULL : opendir(place->folder.text);
    if (listing != NULL) {
        for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
            unlinkat(place->lock, entry->d_name, 0);
        }
        closedir(listing);
        rmdir(place->folder.text);
    }
    release(place);
}

void recovery_start(recovery *keeper, const char *state_folder) {
    keeper->written_at = -INFINITY;
    if (state_folder != NULL) {
        path_join(&keeper->root, state_folder, "recovery");
    }
}

static bool write_origin(void *context, FILE *out, fp_message *message) {
    (void)message;
    fputs(((const fp_path *)context)->text, out);
    return true;
}

static void write_copy(worker *self, void *data) {
    recovery *keeper = data;
    fp_path folder;
    keeper->wrote = false;
    if (keeper->own.folder.text[0] == '\0') {
        mkdir(keeper->root.text, S_IRWXU);
        path_join(&folder, keeper->root.text, "XXXXXX");
        if (mkdtemp(folder.text) == NULL || !claim(&keeper->own, &folder)) {
            fp_fail(&keeper->failure, "%s: no folder can be made there", keeper->root.text);
            return;
        }
    }
    keeper->wrote =
        fp_save_file(file_in(&keeper->own, origin_name).text, write_origin, &keeper->origin, NULL,
                     &keeper->failure) &&
        fp_level_save(self->level, file_in(&keeper->own, copy_name).text, &keeper->failure);
}

double recovery_tick(recovery *keeper, document *doc, const char *origin, double now,
                     fp_message *failure) {
    const double soon = 0.1;
    if (worker_collect(&keeper->helper, 0) && !keeper->wrote) {
        *failure = keeper->failure;
    }
    if (keeper->helper.running) {
        return soon;
    }
    if (!document_is_modified(doc)) {
        demolish(&keeper->own);
        keeper->has_copy = false;
        return INFINITY;
    }
    if (keeper->root.text[0] == '\0' || (keeper->has_copy && keeper->revision == doc->revision)) {
        return INFINITY;
    }
    if (now < keeper->written_at + interval_seconds) {
        return keeper->written_at + interval_seconds - now;
    }
    keeper->written_at = now;
    keeper->revision = doc->revision;
    keeper->origin = path_of(origin);
    keeper->has_copy = document_update_copy(doc, WATCHER_RECOVERY, &keeper->helper.level) &&
                       worker_start(&keeper->helper, write_copy, keeper);
    return soon;
}

void recovery_stop(recovery *keeper, bool keep) {
    worker_stop(&keeper->helper);
    (keep ? release : demolish)(&keeper->own);
    release(&keeper->orphan);
}

static bool holds_a_copy(const char *root, const char *name, fp_path *folder) {
    fp_path copy;
    return name[0] != '.' && path_join(folder, root, name) &&
           path_join(&copy, folder->text, copy_name) && access(copy.text, F_OK) == 0;
}

bool recovery_find_orphan(recovery *keeper, fp_path *copy, fp_path *origin) {
    DIR *listing = opendir(keeper->root.text);
    if (listing == NULL) {
        return false;
    }
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(listing)) != NULL;) {
        fp_path folder;
        found = holds_a_copy(keeper->root.text, entry->d_name, &folder) &&
                claim(&keeper->orphan, &folder);
    }
    closedir(listing);
    if (found) {
        char *text = NULL;
        size_t size = 0;
        fp_message ignored;
        *copy = file_in(&keeper->orphan, copy_name);
        *origin = fp_load_file(file_in(&keeper->orphan, origin_name).text, &text, &size, &ignored)
                      ? path_of(text)
                      : (fp_path){""};
        free(text);
    }
    return found;
}

void recovery_adopt_orphan(recovery *keeper) {
    worker_collect(&keeper->helper, INFINITY);
    demolish(&keeper->own);
    keeper->own = keeper->orphan;
    keeper->orphan.folder.text[0] = '\0';
}

void recovery_discard_orphan(recovery *keeper) {
    demolish(&keeper->orphan);
}

void recovery_leave_orphan(recovery *keeper) {
    release(&keeper->orphan);
}
