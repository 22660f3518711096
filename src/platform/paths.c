#include <platform/paths.h>

#include "system.h"

#include <platform/strings.h>
#include <stdio.h>
#include <string.h>

static bool concatenate(fp_path *path, const char *head, size_t head_length, const char *joint,
                        const char *tail) {
    fp_path made;
    const int length =
        snprintf(made.text, sizeof made.text, "%.*s%s%s", (int)head_length, head, joint, tail);
    if (length < 0 || (size_t)length >= sizeof made.text) {
        return false;
    }
    *path = made;
    return true;
}

fp_path fp_path_of(const char *text) {
    fp_path path;
    fp_path_join(&path, "", text);
    return path;
}

bool fp_path_is_absolute(const char *path) {
    return fp_root_length(path) > 0;
}

const char *fp_path_name(const char *path) {
    const char *root_end = path + fp_root_length(path);
    const char *name = path + strlen(path);
    while (name > root_end && !fp_is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *fp_path_extension(const char *path) {
    const char *dot = strrchr(fp_path_name(path), '.');
    return dot == NULL ? path + strlen(path) : dot;
}

bool fp_path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    const size_t tail = strlen(extension);
    return length >= tail && fp_compare_caseless(path + length - tail, extension) == 0;
}

fp_path fp_path_folder(const char *path) {
    if (fp_path_is_absolute(path) && path[fp_root_length(path)] == '\0') {
        return fp_path_of("/");
    }
    size_t length = (size_t)(fp_path_name(path) - path);
    while (length > fp_root_length(path) && fp_is_separator(path[length - 1])) {
        length--;
    }
    fp_path folder = {""};
    concatenate(&folder, path, length, "", length == 0 ? "." : "");
    return folder;
}

bool fp_path_join(fp_path *joined, const char *folder, const char *name) {
    const size_t length = strlen(folder);
    const char *joint = length == 0 || fp_is_separator(folder[length - 1]) ? "" : "/";
    if (!concatenate(joined, folder, length, joint, name)) {
        joined->text[0] = '\0';
        return false;
    }
    return true;
}

bool fp_path_beside(const char *path, const char *name, fp_path *beside) {
    const size_t folder = fp_path_is_absolute(name) ? 0 : (size_t)(fp_path_name(path) - path);
    return concatenate(beside, path, folder, "", name);
}
