#include "system.h"

bool fp_is_separator(char character) {
    return character == '/';
}

size_t fp_root_length(const char *path) {
    return path[0] == '/' ? 1 : 0;
}
