#include "state/feedback.h"

#include <level/message.h>

#include <stdarg.h>
#include <string.h>

static const double notice_seconds = 6;

FP_PRINTF(3, 0)
static void show_notice(editor *ed, bool is_complaint, const char *format, va_list values) {
    notice shown = {.until = ed->now + notice_seconds, .is_complaint = is_complaint};
    fp_message_add_list(&shown.text, format, values);
    ed->notice = shown;
    ed->needs_frame = true;
}

void editor_tell(editor *ed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(ed, false, format, values);
    va_end(values);
}

void editor_complain(editor *ed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(ed, true, format, values);
    va_end(values);
}

void editor_withdraw(editor *ed, const char *text) {
    if (strcmp(ed->notice.text.text, text) == 0) {
        ed->notice = (notice){0};
        ed->needs_frame = true;
    }
}

void editor_alert(editor *ed, const char *title, const char *text) {
    ed->prompt = (prompt){.kind = PROMPT_ALERT, .title = title, .answers = {"OK"}};
    fp_message_add(&ed->prompt.text, "%s", text);
    ed->needs_frame = true;
}

void editor_report_out_of_memory(editor *ed) {
    editor_complain(ed, "Out of memory: the last action could not be finished.");
}

bool editor_has_room_for(editor *ed, int32_t width, int32_t height) {
    const int32_t side = ed->host.page != NULL ? ed->host.page->largest_side : FP_MAX_SIDE;
    if (width * height <= side * side) {
        return true;
    }
    fp_message text = {""};
    fp_message_add(&text,
                   "The map has %d × %d cells. In a browser there is memory for as many as %d × "
                   "%d; the desktop editor takes %d × %d.",
                   width, height, side, side, FP_MAX_SIDE, FP_MAX_SIDE);
    editor_alert(ed, "The map is too large for this page", text.text);
    return false;
}

bool editor_has_room_for_map(editor *ed, const fp_map *map) {
    return editor_has_room_for(ed, fp_map_width(map), fp_map_height(map));
}

void editor_clear_messages(editor *ed) {
    ed->prompt.kind = PROMPT_NONE;
    ed->notice = (notice){0};
}
