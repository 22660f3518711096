#include "common/source.h"

#include <formats/loading.h>
#include <level/message.h>

bool fp_source_progress(const fp_source *source, double share, fp_message *message) {
    return source->progress == NULL || source->progress(source->context, share) ||
           fp_succeeded(FP_ERROR_CANCELLED, source->path, message);
}

fp_grid fp_source_grid(const fp_source *source, fp_grid own) {
    return source->options.has_grid ? source->options.grid : own;
}

bool fp_source_list_file(const fp_source *source, const char *path, const char *role,
                         const fp_file_stamp *stamp) {
    const fp_file_stamp known = stamp ? *stamp : fp_file_stamp_of(path);
    return source->opened == NULL || fp_file_list_add(&source->opened->files, path, role, &known);
}

bool fp_load_linked_file(const fp_source *source, const char *path, const char *role, char **bytes,
                         size_t *size, fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    if (!fp_source_list_file(source, path, role, &stamp)) {
        return fp_fail_memory(message, path);
    }
    if (stamp.kind != FP_FILE_REGULAR && stamp.kind != FP_FILE_MISSING) {
        return fp_fail(message, "%s: cannot open: it is not a file", path);
    }
    return fp_load_file(path, bytes, size, message);
}

bool fp_read_finish(bool whole, fp_level *read, fp_level **level) {
    if (whole) {
        *level = read;
    } else {
        fp_level_destroy(read);
    }
    return whole;
}
