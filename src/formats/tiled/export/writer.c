#include "tiled/export/writer.h"

#include <level/words.h>
#include <string.h>

/* The size in bytes of a character that XML cannot hold, even escaped; 0 for any other. */
static size_t forbidden_size(const char *at) {
    if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
        return 3;
    }
    return (unsigned char)*at < ' ' && !strchr("\t\n\r", *at);
}

bool fp_xml_can_hold(const char *text) {
    while (*text && forbidden_size(text) == 0) {
        text++;
    }
    return !*text;
}

void fp_tmx_attribute(fp_tmx_writer *writer, const char *name, const char *text) {
    fprintf(writer->out, " %s=\"", name);
    size_t to_skip = 0;
    for (const char *at = text; *at; at++) {
        if (to_skip > 0) {
            to_skip--;
        } else if (forbidden_size(at) > 0) {
            fputs("\xEF\xBF\xBD", writer->out);
            writer->replaced_characters = true;
            to_skip = forbidden_size(at) - 1;
        } else {
            fprintf(writer->out, strchr("&<>\"\t\n\r", *at) ? "&#%d;" : "%c", *at);
        }
    }
    fputc('"', writer->out);
}

void fp_tmx_property(fp_tmx_writer *writer, const char *name, const char *type, const char *value) {
    fprintf(writer->out, "    <property name=\"%s\" type=\"%s\"", name, type);
    fp_tmx_attribute(writer, "value", value);
    fputs("/>\n", writer->out);
}

void fp_tmx_number(fp_tmx_writer *writer, const char *name, const char *type, double value) {
    fp_tmx_property(writer, name, type, fp_number_format(value, 17).text);
}
