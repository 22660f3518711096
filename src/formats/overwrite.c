#include <formats/overwrite.h>

#include <formats/format.h>
#include <formats/recognise.h>
#include <formats/steps.h>
#include <formats/trace.h>
#include <level/message.h>
#include <platform/files.h>
#include <string.h>

typedef struct output_kind {
    const char *extension, *mark;
} output_kind;

static const output_kind OUTPUTS[] = {{FP_TRACE_EXTENSION, FP_TRACE_OPENING},
                                      {FP_STEPS_EXTENSION, FP_STEPS_OPENING},
                                      {".png", FP_PICTURE_COMMENT},
                                      {".gif", FP_PICTURE_COMMENT},
                                      {".svg", FP_SVG_OPENING}};

static const output_kind *output_kind_of(const char *path) {
    for (size_t i = 0; i < sizeof OUTPUTS / sizeof *OUTPUTS; i++) {
        if (fp_path_has_extension(path, OUTPUTS[i].extension)) {
            return &OUTPUTS[i];
        }
    }
    return NULL;
}

/* Reads only the head of the file, since a trace may take gigabytes. */
static bool is_earlier_output(const char *path) {
    const output_kind *kind = output_kind_of(path);
    FILE *in = NULL;
    if (kind == NULL || fp_file_open(path, &in) != FP_IO_OK) {
        return false;
    }
    char head[1024];
    const size_t size = fread(head, 1, sizeof head, in);
    fclose(in);
    const size_t length = strlen(kind->mark);
    bool found = false;
    for (size_t at = 0; !found && at + length <= size; at++) {
        found = memcmp(head + at, kind->mark, length) == 0;
    }
    return found;
}

/* Goes by the name, and by the target's for a symlink: any table or picture can be read as a map.
 * Only JSON says what it is. */
static bool may_be_map(const char *path) {
    fp_path real;
    if (fp_file_real_path(path, &real) != FP_IO_OK) {
        return true;
    }
    const fp_format *format = fp_format_of(real.text);
    return format == fp_format_at(0) ? fp_file_is_map(real.text) : format != NULL;
}

bool fp_output_may_replace(const char *path, const char *input, bool force, fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    const char *cause = NULL;
    bool force_would_do = false;
    if (input != NULL && fp_file_same(path, input)) {
        cause = "it is the map itself";
    } else if (stamp.kind != FP_FILE_REGULAR || stamp.size == 0 || is_earlier_output(path)) {
        return true;
    } else if (may_be_map(path)) {
        cause = "it may be a map, which a trace, table or picture never replaces";
    } else if (force) {
        return true;
    } else {
        cause = "it is another program's file";
        force_would_do = true;
    }
    return fp_fail(message, "%s: not replaced: %s; choose another name, such as %s%s", path, cause,
                   fp_unused_path(path).text, force_would_do ? ", or give --force" : "");
}

fp_path fp_unused_path(const char *path) {
    const output_kind *output = output_kind_of(path);
    const char *extension =
        output != NULL ? path + strlen(path) - strlen(output->extension) : fp_path_extension(path);
    fp_path unused;
    for (unsigned number = 2;; number++) {
        const int length = snprintf(unused.text, sizeof unused.text, "%.*s-%u%s",
                                    (int)(extension - path), path, number, extension);
        if (length >= (int)sizeof unused.text || !fp_file_exists(unused.text)) {
            return unused;
        }
    }
}
