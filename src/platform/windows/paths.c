#include "system.h"

bool fp_is_separator(char character) {
    return character == '/' || character == '\\';
}

size_t fp_root_length(const char *path) {
    const char letter = (char)(path[0] | ('a' ^ 'A'));
    const size_t drive = letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
    return fp_is_separator(path[drive]) ? drive + 1 : drive;
}
