/* A perfect maze, carved depth first. Its walls join along edges, so they hold on hexes too. */
#include "generator.h"

#include <stdlib.h>

static const fp_cell sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* The last room of a row or column takes what is left over. */
static cell_box room_box(const plot *land, fp_cell rooms, fp_cell room) {
    const int32_t pitch = land->amount + 1;
    return (cell_box){room.x * pitch, room.y * pitch,
                      room.x == rooms.x - 1 ? land->width - 1 : room.x * pitch + land->amount - 1,
                      room.y == rooms.y - 1 ? land->height - 1 : room.y * pitch + land->amount - 1};
}

static bool carve(plot *land) {
    const fp_cell rooms = {greater((land->width + 1) / (land->amount + 1), 1),
                           greater((land->height + 1) / (land->amount + 1), 1)};
    /* For each room, 1 + the side by which it was entered. */
    uint8_t *entered = calloc((size_t)rooms.x * (size_t)rooms.y, 1);
    if (entered == NULL) {
        return false;
    }
    plot_fill(land, plot_box(land), FP_WALL);
    fp_cell room = {0, 0};
    plot_fill(land, room_box(land, rooms, room), FP_FLOOR);
    entered[0] = 1;
    for (;;) {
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
        const int32_t side = count > 0 ? choices[plot_random(land, count)]
                                       : (entered[room.y * rooms.x + room.x] + 1) % 4;
        const fp_cell next = {room.x + sides[side].x, room.y + sides[side].y};
        if (count > 0) {
            entered[next.y * rooms.x + next.x] = (uint8_t)(side + 1);
            plot_fill(land, box_union(room_box(land, rooms, room), room_box(land, rooms, next)),
                      FP_FLOOR);
        }
        room = next;
    }
    free(entered);
    return true;
}

const generator maze_generator = {"Maze", "Corridor width", 1, 2, 32, carve};
