#include "system.h"
#include "windows/wide.h"

#include <ctype.h>
#include <platform/files.h>
#include <string.h>

bool fp_is_separator(char character) {
    return character == '/' || character == '\\';
}

size_t fp_root_length(const char *path) {
    const char letter = (char)(path[0] | ('a' ^ 'A'));
    const size_t drive = letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
    return fp_is_separator(path[drive]) ? drive + 1 : drive;
}

/* A name that ends in a dot may be "..", and one that does not exist may hold a wildcard. */
fp_path fp_listed_name(const char *path) {
    fp_path name = fp_path_of(fp_path_name(path));
    fp_wide_path wide;
    WIN32_FIND_DATAW entry;
    if (name.text[0] != '\0' && !fp_path_has_extension(path, ".") && fp_file_exists(path) &&
        fp_widen(path, &wide) == FP_IO_OK) {
        HANDLE listing = FindFirstFileW(wide.text, &entry);
        if (listing != INVALID_HANDLE_VALUE) {
            fp_narrow(entry.cFileName, &name);
            FindClose(listing);
        }
    }
    return name;
}

fp_path fp_file_listed_path(const char *path) {
    fp_wide_path wide;
    fp_path whole;
    if (fp_widen(path, &wide) != FP_IO_OK || fp_narrow(wide.text, &whole) != FP_IO_OK) {
        return fp_path_of(path);
    }
    /* "C:/", or the "//" before a server's name. */
    char *rest = whole.text + strcspn(whole.text, "/");
    rest += strspn(rest, "/");
    fp_path listed = {""};
    memcpy(listed.text, whole.text, (size_t)(rest - whole.text));
    listed.text[0] = (char)toupper((unsigned char)listed.text[0]);
    while (*rest != '\0') {
        char *end = rest + strcspn(rest, "/");
        rest = end + strspn(end, "/");
        const char after = *end;
        *end = '\0';
        if (!fp_path_join(&listed, listed.text, fp_listed_name(whole.text).text)) {
            return fp_path_of(path);
        }
        *end = after;
    }
    return listed;
}
