#include "tiled/export/writer.h"

#include <level/message.h>
#include <level/words.h>
#include <string.h>

/* How many bytes the character has. `forbidden` gets its code if XML cannot hold it, even escaped,
 * and otherwise 0. A byte that is not UTF-8 counts as such a character. */
static size_t next_character(const char *text, unsigned *forbidden) {
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] < 0x80) {
        *forbidden = at[0] < ' ' && !strchr("\t\n\r", at[0]) ? at[0] : 0;
        return 1;
    }
    const size_t size = fp_utf8_length(text);
    const bool is_noncharacter = size == 3 && at[0] == 0xEF && at[1] == 0xBF && at[2] >= 0xBE;
    *forbidden = size == 0 ? at[0] : is_noncharacter ? 0xFFFEU + (at[2] & 1U) : 0;
    return size > 0 ? size : 1;
}

bool fp_xml_can_hold(const char *text) {
    unsigned forbidden = 0;
    while (*text && forbidden == 0) {
        text += next_character(text, &forbidden);
    }
    return forbidden == 0;
}

/* A character that XML cannot hold is spelled as in JSON, with a backslash, a u and its code. So
 * the JSON that an export holds reads back the same, and names that differed still do. */
void fp_tmx_attribute(const fp_tmx_writer *writer, const char *name, const char *text) {
    fprintf(writer->out, " %s=\"", name);
    for (const char *at = text; *at;) {
        unsigned forbidden = 0;
        const size_t size = next_character(at, &forbidden);
        if (forbidden != 0) {
            fprintf(writer->out, "\\u%04x", forbidden);
        } else if (strchr("&<>\"\t\n\r", *at)) {
            fprintf(writer->out, "&#%d;", *at);
        } else {
            fwrite(at, 1, size, writer->out);
        }
        at += size;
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
