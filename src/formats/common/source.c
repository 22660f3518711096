#include "common/source.h"

#include <level/message.h>

bool fp_source_progress(const fp_source *source, double share, fp_message *message) {
    return source->progress == NULL || source->progress(source->context, share) ||
           fp_succeeded(FP_ERROR_CANCELLED, source->path, message);
}

fp_grid fp_source_grid(const fp_source *source, fp_grid own) {
    return source->options.has_grid ? source->options.grid : own;
}

bool fp_read_finish(bool whole, fp_level *read, fp_level **level) {
    if (whole) {
        *level = read;
    } else {
        fp_level_destroy(read);
    }
    return whole;
}
