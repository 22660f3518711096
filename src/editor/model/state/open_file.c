#include "state/open_file.h"

#include <formats/format.h>
#include <formats/trace.h>

bool is_level_file(const char *path) {
    return fp_format_of(path) == fp_format_at(0) &&
           !fp_path_has_extension(path, FP_TRACE_EXTENSION);
}
