/* A perfect maze, carved depth first. Its walls join along edges, so they hold on hexes too. */
#include "generators/generator.h"

#include <stdlib.h>

enum { MOVES_PER_REPORT = 4096 };

static const fp_cell sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* The last room of a row or column takes what is left over. */
static cell_box room_box(const map_draft *draft, fp_cell rooms, fp_cell room) {
    const int32_t pitch = draft->amount + 1;
    return (cell_box){room.x * pitch, room.y * pitch,
                      room.x == rooms.x - 1 ? draft->width - 1 : room.x * pitch + draft->amount - 1,
                      room.y == rooms.y - 1 ? draft->height - 1
                                            : room.y * pitch + draft->amount - 1};
}

static bool carve(map_draft *draft) {
    const fp_cell rooms = {greater((draft->width + 1) / (draft->amount + 1), 1),
                           greater((draft->height + 1) / (draft->amount + 1), 1)};
    /* For each room, 1 + the side by which it was entered. */
    uint8_t *entered = calloc((size_t)rooms.x * (size_t)rooms.y, 1);
    if (entered == NULL) {
        return false;
    }
    draft_fill(draft, draft_box(draft), FP_WALL);
    fp_cell room = {0, 0};
    draft_fill(draft, room_box(draft, rooms, room), FP_FLOOR);
    entered[0] = 1;
    /* Each room is entered once and left once. */
    const double all_moves = 2.0 * rooms.x * rooms.y;
    bool wanted = true;
    for (size_t moves = 0; wanted; moves++) {
        wanted = moves % MOVES_PER_REPORT != 0 || draft_progress(draft, (double)moves / all_moves);
        int32_t choices[4];
        int32_t count = 0;
        for (int32_t side = 0; side < 4; side++) {
            const fp_cell next = {room.x + sides[side].x, room.y + sides[side].y};
            if (next.x >= 0 && next.y >= 0 && next.x < rooms.x && next.y < rooms.y &&
                entered[next.y * rooms.x + next.x] == 0) {
                choices[count++] = side;
            }
        }
        if (count == 0 && room.x == 0 && room.y == 0) {
            break;
        }
        const int32_t side = count > 0 ? choices[draft_random(draft, count)]
                                       : (entered[room.y * rooms.x + room.x] + 1) % 4;
        const fp_cell next = {room.x + sides[side].x, room.y + sides[side].y};
        if (count > 0) {
            entered[next.y * rooms.x + next.x] = (uint8_t)(side + 1);
            draft_fill(draft, box_union(room_box(draft, rooms, room), room_box(draft, rooms, next)),
                       FP_FLOOR);
        }
        room = next;
    }
    free(entered);
    return wanted;
}

const generator maze_generator = {"Maze", "Corridor width", 1, 2, 32, carve};
