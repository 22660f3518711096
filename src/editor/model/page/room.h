/* The largest map that a page takes. */
#ifndef MODEL_ROOM_H
#define MODEL_ROOM_H

#include "state/state.h"

/* If not, the user has been told the limit. Always true on the desktop. */
bool editor_has_room_for(editor *ed, int32_t width, int32_t height);
bool editor_has_room_for_map(editor *ed, const fp_map *map);

#endif
