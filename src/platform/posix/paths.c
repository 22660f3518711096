#include "system.h"

#include <platform/files.h>

bool fp_is_separator(char character) {
    return character == '/';
}

size_t fp_root_length(const char *path) {
    return path[0] == '/' ? 1 : 0;
}

fp_path fp_listed_name(const char *path) {
    return fp_path_of(fp_path_name(path));
}

fp_path fp_file_listed_path(const char *path) {
    return fp_path_of(path);
}
