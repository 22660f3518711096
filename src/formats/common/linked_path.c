#include "common/linked_path.h"

#include <formats/linked.h>
#include <platform/files.h>
#include <string.h>

static bool is_parent(const char *part) {
    return strncmp(part, "../", 3) == 0;
}

/* Where the last folder of `text` begins; `used` counts up to and with the slash after it. */
static size_t last_folder(const char *text, size_t used) {
    size_t start = used - 1;
    while (start > 0 && text[start - 1] != '/') {
        start--;
    }
    return start;
}

fp_path fp_path_tidy(const char *path) {
    const fp_path whole = fp_path_of(path);
    const char *at = whole.text;
    fp_path tidy = {""};
    size_t root = strspn(at, "/");
    root = root == 0 && fp_path_is_absolute(at) ? strcspn(at, "/") : root;
    root += at[root] == '/';
    memcpy(tidy.text, at, root);
    size_t used = root;
    for (at += root; *at != '\0';) {
        size_t length = strcspn(at, "/");
        length += at[length] == '/';
        if (is_parent(at) && used > root && !is_parent(tidy.text + last_folder(tidy.text, used))) {
            used = last_folder(tidy.text, used);
        } else if (*at != '/' && strncmp(at, "./", 2) != 0 && !(is_parent(at) && root > 0)) {
            memcpy(tidy.text + used, at, length);
            used += length;
        }
        at += length;
    }
    tidy.text[used] = '\0';
    return tidy;
}

/* Leaves the path as it is unless the file exists when that is read by its text alone. */
static bool find(fp_path *path) {
    if (fp_file_exists(path->text)) {
        return true;
    }
    const fp_path tidy = fp_path_tidy(path->text);
    const bool exists = fp_file_exists(tidy.text);
    *path = exists ? tidy : *path;
    return exists;
}

bool fp_linked_path(const char *from, const char *name, fp_path *path) {
    if (!fp_path_beside(from, name, path)) {
        return false;
    }
    fp_path other = fp_path_of(name);
    for (char *at = strchr(other.text, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    fp_path found;
    if (!find(path) && strchr(name, '\\') != NULL && fp_path_beside(from, other.text, &found) &&
        find(&found)) {
        *path = found;
    }
    return true;
}

/* Absolute and tidy, with no link followed but those of the working folder. */
static fp_path from_working_folder(fp_path path) {
    fp_path here;
    if (!fp_path_is_absolute(path.text) && fp_file_real_path(".", &here) == FP_IO_OK) {
        fp_path_join(&path, here.text, path.text);
    }
    return fp_path_tidy(path.text);
}

fp_path fp_whole_path(const char *path) {
    return from_working_folder(fp_file_absolute_path(path));
}

fp_path fp_named_path(const char *path) {
    const fp_path named = from_working_folder(fp_file_listed_path(path));
    const fp_path whole = fp_whole_path(path);
    return strcmp(fp_whole_path(named.text).text, whole.text) == 0 ? named : whole;
}

fp_path fp_relative_path(const char *from, const char *target) {
    size_t shared = 0;
    size_t slashes = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == target[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
        slashes += from[i] == '/';
    }
    /* Windows cannot climb above //server/share. */
    if (strncmp(from, "//", 2) == 0 && slashes < 4) {
        return fp_path_of(target);
    }
    fp_path relative = fp_path_of(target + shared);
    for (const char *at = from + shared; shared > 0 && *at != '\0'; at++) {
        if (*at == '/' && !fp_path_join(&relative, "../", relative.text)) {
            return fp_path_of(target);
        }
    }
    return relative;
}
