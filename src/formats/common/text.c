#include "common/text.h"

#include <level/message.h>
#include <string.h>

bool fp_text_open(const fp_source *source, fp_text *text, fp_message *message) {
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t skipped = strncmp(source->bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    *text = (fp_text){.path = source->path,
                      .next = source->bytes + skipped,
                      .end = source->bytes + source->size,
                      .line = source->bytes,
                      .message = message};
    const size_t before_nul = strlen(source->bytes);
    if (before_nul < source->size) {
        return fp_fail(message,
                       "%s: byte %zu is zero, as in UTF-16 or a binary file; save as UTF-8",
                       source->path, before_nul + 1);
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
