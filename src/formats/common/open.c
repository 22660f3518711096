#include "common/open.h"

#include "common/readers.h"

#include <formats/legend.h>
#include <formats/loading.h>
#include <level/message.h>
#include <stdlib.h>

fp_source fp_source_for(const char *path, const fp_open_request *request, fp_opened *opened) {
    *opened = (fp_opened){0};
    return (fp_source){.path = path,
                       .options = request->options,
                       .progress = request->progress,
                       .context = request->context,
                       .wants_art = request->wants_art,
                       .link_mode = request->survives_source ? FP_LINK_OPTIONAL : FP_LINK_NEEDED,
                       .opened = opened};
}

void fp_source_keep_import(const fp_source *source, fp_import *import) {
    if (source->opened != NULL) {
        source->opened->import = import;
    } else {
        fp_import_destroy(import);
    }
}

bool fp_read_as(const fp_format *format, const fp_source *source, fp_level **level,
                fp_message *message) {
    const fp_reader reader = fp_reader_of(format, source);
    fp_import *import = NULL;
    message->text[0] = '\0';
    if (reader.read != NULL) {
        return reader.read(source, level, message);
    }
    if (!fp_import_read(reader.import, source, &import, message)) {
        return false;
    }
    const bool made = fp_legend_level(import, &source->options, level, message);
    fp_source_keep_import(source, import);
    return made;
}

/* The bytes are the caller's to free. */
static char *load(fp_source *source, fp_message *message) {
    char *bytes = NULL;
    fp_load_file(source->path, &bytes, &source->size, message);
    source->bytes = bytes;
    return bytes;
}

bool fp_read_file(const fp_source *source, fp_level **level, fp_message *message) {
    const fp_format *format = fp_format_to_read(source->path, message);
    const fp_file_stamp stamp = fp_file_stamp_of(source->path);
    fp_source loaded = *source;
    char *bytes = format ? load(&loaded, message) : NULL;
    const bool is_level = bytes != NULL && fp_reader_of(format, &loaded).read != NULL;
    const bool listed = is_level || fp_source_list_file(source, source->path, "map", &stamp) ||
                        fp_fail_memory(message, source->path);
    const bool read = bytes != NULL && listed && fp_read_as(format, &loaded, level, message);
    free(bytes);
    return read;
}

bool fp_import_file(const fp_source *source, fp_import **import, fp_message *message) {
    const fp_format *format = fp_format_to_read(source->path, message);
    fp_source loaded = *source;
    char *bytes = NULL;
    if (format == NULL ||
        !fp_load_linked_file(source, source->path, "map", &bytes, &loaded.size, message)) {
        return false;
    }
    loaded.bytes = bytes;
    fp_import_fn *reader = fp_reader_of(format, &loaded).import;
    message->text[0] = '\0';
    const bool read = reader ? fp_import_read(reader, &loaded, import, message)
                             : fp_fail(message, "%s: this kind of file has no cells", source->path);
    free(bytes);
    return read;
}
