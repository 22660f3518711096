#include "walk.h"

#include <formats/file_list.h>
#include <level/message.h>
#include <platform/folders.h>
#include <stdlib.h>
#include <string.h>

/* `pending` is a stack, with the next name on top. `seen` has the folders that were listed. */
typedef struct walk_state {
    fp_file_list pending, seen;
    const char *folder;
    fp_io_error error;
} walk_state;

static bool push_entry(void *context, const char *name) {
    walk_state *state = context;
    fp_path path;
    if (!fp_path_join(&path, state->folder, name)) {
        state->error = FP_IO_LONG_PATH;
    } else if (name[0] != '.') {
        const fp_file_stamp stamp = fp_file_stamp_of(path.text);
        state->error =
            fp_file_list_add(&state->pending, path.text, "", &stamp) ? FP_IO_OK : FP_IO_MEMORY;
    }
    return state->error == FP_IO_OK;
}

static int by_name_descending(const void *left, const void *right) {
    const fp_listed_file *first = left;
    const fp_listed_file *second = right;
    return strcmp(second->path, first->path);
}

static void push_folder(const folder_walk *walk, walk_state *state, const char *folder) {
    const fp_file_stamp stamp = fp_file_stamp_of(folder);
    const size_t below = state->pending.count;
    if (fp_file_list_has(&state->seen, &stamp)) {
        return;
    }
    state->folder = folder;
    state->error = FP_IO_OK;
    const fp_io_error error = fp_file_list_add(&state->seen, folder, "", &stamp)
                                  ? fp_folder_list(folder, push_entry, state)
                                  : FP_IO_MEMORY;
    if (error != FP_IO_OK || state->error != FP_IO_OK) {
        fp_message message;
        fp_fail(&message, "%s: cannot list: %s", folder,
                fp_io_error_text(error != FP_IO_OK ? error : state->error));
        walk->fail(walk->context, &message);
    }
    if (state->pending.count > below) {
        qsort(state->pending.items + below, state->pending.count - below, sizeof(fp_listed_file),
              by_name_descending);
    }
}

void walk_folder(const folder_walk *walk, const char *folder) {
    walk_state state = {0};
    push_folder(walk, &state, folder);
    while (state.pending.count > 0) {
        const fp_listed_file entry = state.pending.items[--state.pending.count];
        if (entry.stamp.kind == FP_FILE_FOLDER) {
            push_folder(walk, &state, entry.path);
        } else if (entry.stamp.kind != FP_FILE_OTHER) {
            walk->visit(walk->context, entry.path);
        }
        free(entry.path);
    }
    fp_file_list_free(&state.pending);
    fp_file_list_free(&state.seen);
}
