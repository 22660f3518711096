#include <footpath/footpath.h>
#include <stdio.h>

int main(void) {
    fp_map *map = NULL;
    fp_unit *tank = NULL;
    fp_path path = {0};
    const fp_query query = {.start.cell = {0, 0}, .goal = {7, 0}};
    if (!fp_map_create(FP_GRID_SQUARE, 8, 5, &map) && !fp_unit_create_shaped(map, "2x2", &tank)) {
        fp_map_set(map, (fp_cell){4, 0}, FP_WALL);
        fp_map_set(map, (fp_cell){4, 2}, FP_WALL); /* the gap between is too narrow */
        fp_find_path(NULL, tank, &query, &path);
    }
    for (size_t i = 0; i < path.length; i++) {
        printf("%d,%d ", path.poses[i].cell.x, path.poses[i].cell.y);
    }
    fp_path_free(&path);
    fp_unit_destroy(tank);
    fp_map_destroy(map);
}
