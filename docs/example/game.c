#include <footpath/footpath.h>
#include <stdio.h>

int main(void) {
    fp_map *map = NULL;
    fp_unit *tank = NULL;
    fp_search *search = NULL;
    fp_unit_def def = fp_default_unit_def();
    const fp_cell start = {0, 0};
    const fp_cell goal = {7, 0};
    const fp_cell wall = {4, 0}; /* with a gap that is too narrow for the tank */
    const fp_query query = fp_default_query(start, goal);
    const bool ready = !fp_map_create(FP_GRID_SQUARE, 8, 5, &map) &&
                       !fp_map_write(map, wall, 1, 3, (const uint8_t *)"#.#") &&
                       !fp_shape_named(FP_GRID_SQUARE, "2x2", &def.shape) &&
                       !fp_unit_create(map, &def, &tank) && !fp_search_create(&search) &&
                       !fp_search_begin(search, tank, &query);
    while (ready && fp_search_advance(search, 10) == FP_STATUS_SEARCHING) {
        /* Ten steps a frame: draw one here. */
    }
    /* The whole path's length is returned, even if only its first poses fit the array. */
    fp_pose path[40];
    const size_t room = sizeof path / sizeof *path;
    const size_t length = ready ? fp_search_path(search, path, room) : 0;
    const size_t written = length < room ? length : room;
    for (size_t i = 0; i < written; i++) {
        printf("%d,%d%c", path[i].cell.x, path[i].cell.y, i + 1 < written ? ' ' : '\n');
    }
    fp_search_destroy(search);
    fp_unit_destroy(tank);
    fp_map_destroy(map);
    return length > 0 ? 0 : 1;
}
