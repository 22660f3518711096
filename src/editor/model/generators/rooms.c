/* Rooms made by splitting the map again and again, with a door of some width in each wall. */
#include "generators/generator.h"

enum { WIDEST_DOOR = 4, DEEPEST = 256 };

/* Opens the wall's end if it would stand in a door of the wall that it meets. */
static void spare_door(map_draft *draft, fp_cell end, fp_cell outward) {
    const fp_cell beyond = {end.x + outward.x, end.y + outward.y};
    if (beyond.x >= 0 && beyond.y >= 0 && beyond.x < draft->width && beyond.y < draft->height &&
        draft_row(draft, beyond.y)[beyond.x] == FP_FLOOR) {
        draft_row(draft, end.y)[end.x] = FP_FLOOR;
    }
}

static void build_wall(map_draft *draft, cell_box wall, bool upright) {
    const int32_t length = upright ? wall.bottom - wall.top + 1 : wall.right - wall.left + 1;
    const int32_t width = 1 + draft_random(draft, lesser(WIDEST_DOOR, greater(length - 2, 1)));
    const int32_t at = draft_random(draft, length - width + 1);
    draft_fill(draft, wall, FP_WALL);
    draft_fill(draft,
               upright ? (cell_box){wall.left, wall.top + at, wall.left, wall.top + at + width - 1}
                       : (cell_box){wall.left + at, wall.top, wall.left + at + width - 1, wall.top},
               FP_FLOOR);
    spare_door(draft, (fp_cell){wall.left, wall.top}, (fp_cell){-!upright, -upright});
    spare_door(draft, (fp_cell){wall.right, wall.bottom}, (fp_cell){!upright, upright});
}

static bool divide(map_draft *draft) {
    cell_box pending[DEEPEST] = {draft_box(draft)};
    size_t finished = 0;
    for (size_t count = 1; count > 0;) {
        const cell_box room = pending[--count];
        const bool upright = room.right - room.left > room.bottom - room.top;
        const int32_t length = (upright ? room.right - room.left : room.bottom - room.top) + 1;
        /* A quarter at least on either side keeps the pending list short. */
        const int32_t least = greater(draft->amount, length / 4);
        if (length <= 2 * least) {
            finished += box_area(room);
            if (!draft_progress(draft, (double)finished / (double)box_area(draft_box(draft)))) {
                return false;
            }
            continue;
        }
        const int32_t at =
            (upright ? room.left : room.top) + least + draft_random(draft, length - 2 * least);
        build_wall(draft,
                   upright ? (cell_box){at, room.top, at, room.bottom}
                           : (cell_box){room.left, at, room.right, at},
                   upright);
        pending[count] = pending[count + 1] = room;
        *(upright ? &pending[count].right : &pending[count].bottom) = at - 1;
        *(upright ? &pending[count + 1].left : &pending[count + 1].top) = at + 1;
        count += 2;
    }
    return true;
}

const generator rooms_generator = {"Rooms", "Smallest room", 3, 5, 64, divide};
