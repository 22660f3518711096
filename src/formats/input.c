/* What readers share: progress, text by the line, and the files that a map refers to. */
#include "input.h"

#include <formats/loading.h>
#include <formats/source_map.h>
#include <level/message.h>
#include <platform/files.h>
#include <string.h>

bool fp_input_progress(const fp_input *input, double share, fp_message *message) {
    return input->progress == NULL || input->progress(input->context, share) ||
           fp_succeeded(FP_ERROR_CANCELLED, input->path, message);
}

fp_grid fp_input_grid(const fp_input *input, fp_grid own) {
    return input->options.has_grid ? input->options.grid : own;
}

bool fp_input_list_file(const fp_input *input, const char *path, const char *role,
                        const fp_file_stamp *stamp) {
    const fp_file_stamp known = stamp ? *stamp : fp_file_stamp_of(path);
    return input->opened == NULL || fp_file_list_add(&input->opened->files, path, role, &known);
}

bool fp_load_referenced_file(const fp_input *input, const char *path, const char *role,
                             char **bytes, size_t *size, fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    if (!fp_input_list_file(input, path, role, &stamp)) {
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

bool fp_text_open(const fp_input *input, fp_text *text, fp_message *message) {
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t skipped = strncmp(input->bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    *text = (fp_text){.path = input->path,
                      .next = input->bytes + skipped,
                      .end = input->bytes + input->size,
                      .line = input->bytes,
                      .message = message};
    const size_t before_nul = strlen(input->bytes);
    if (before_nul < input->size) {
        return fp_fail(message,
                       "%s: byte %zu is zero, as in UTF-16 or a binary file; save as UTF-8",
                       input->path, before_nul + 1);
    }
    return true;
}

bool fp_text_next_line(fp_text *text) {
    if (text->next == text->end) {
        return false;
    }
    text->line = text->next;
    text->length = strcspn(text->line, "\r\n");
    text->number++;
    text->next += text->length;
    text->next += *text->next == '\r';
    text->next += *text->next == '\n';
    return true;
}

bool fp_text_next_filled_line(fp_text *text) {
    while (fp_text_next_line(text)) {
        const size_t indent = strspn(text->line, " \t");
        text->line += indent;
        text->length -= indent;
        while (text->length > 0 && strchr(" \t", text->line[text->length - 1]) != NULL) {
            text->length--;
        }
        if (text->length > 0) {
            return true;
        }
    }
    return false;
}

bool fp_text_fail(const fp_text *text, const char *format, ...) {
    fp_fail(text->message, "%s: line %zu: ", text->path, text->number == 0 ? 1 : text->number);
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(text->message, format, arguments);
    va_end(arguments);
    return false;
}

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

fp_filepath fp_filepath_tidy(const char *path) {
    const fp_filepath whole = fp_filepath_of(path);
    const char *at = whole.text;
    fp_filepath tidy = {""};
    size_t root = strspn(at, "/");
    root = root == 0 && fp_filepath_is_absolute(at) ? strcspn(at, "/") : root;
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

/* Whether the file exists. If it does only once ".." is taken out of the text, changes the path. */
static bool find(fp_filepath *path) {
    if (fp_file_exists(path->text)) {
        return true;
    }
    const fp_filepath tidy = fp_filepath_tidy(path->text);
    const bool exists = fp_file_exists(tidy.text);
    *path = exists ? tidy : *path;
    return exists;
}

bool fp_referenced_path(const char *from, const char *name, fp_filepath *path) {
    if (!fp_filepath_beside(from, name, path)) {
        return false;
    }
    fp_filepath other = fp_filepath_of(name);
    for (char *at = strchr(other.text, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    fp_filepath found;
    if (!find(path) && strchr(name, '\\') != NULL && fp_filepath_beside(from, other.text, &found) &&
        find(&found)) {
        *path = found;
    }
    return true;
}

/* Absolute and tidy, with no symlink followed but those of the working folder. */
static fp_filepath from_working_folder(fp_filepath path) {
    fp_filepath here;
    if (!fp_filepath_is_absolute(path.text) && fp_file_real_path(".", &here) == FP_IO_OK) {
        fp_filepath_join(&path, here.text, path.text);
    }
    return fp_filepath_tidy(path.text);
}

fp_filepath fp_whole_path(const char *path) {
    return from_working_folder(fp_file_absolute_path(path));
}

fp_filepath fp_named_path(const char *path) {
    const fp_filepath named = from_working_folder(fp_file_listed_path(path));
    const fp_filepath whole = fp_whole_path(path);
    return strcmp(fp_whole_path(named.text).text, whole.text) == 0 ? named : whole;
}

fp_filepath fp_relative_path(const char *from, const char *target) {
    size_t shared = 0;
    size_t slashes = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == target[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
        slashes += from[i] == '/';
    }
    /* Windows cannot climb above //server/share. */
    if (strncmp(from, "//", 2) == 0 && slashes < 4) {
        return fp_filepath_of(target);
    }
    fp_filepath relative = fp_filepath_of(target + shared);
    for (const char *at = from + shared; shared > 0 && *at != '\0'; at++) {
        if (*at == '/' && !fp_filepath_join(&relative, "../", relative.text)) {
            return fp_filepath_of(target);
        }
    }
    return relative;
}
