#include "page/room.h"

#include "state/feedback.h"

#include <level/message.h>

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
