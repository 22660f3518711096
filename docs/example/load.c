#include <footpath/level.h>
#include <stdio.h>

int main(int argc, char **argv) {
    fp_level *level = NULL;
    fp_message message;
    if (!fp_level_load(argc > 1 ? argv[1] : "level.json", NULL, &level, &message)) {
        fprintf(stderr, "%s\n", message.text);
        return 2;
    }
    fp_search *search = NULL;
    fp_path path = {0};
    fp_error error = fp_search_create(&search);
    for (size_t i = 0; i < level->route_count && !error; i++) {
        const fp_route *route = &level->routes[i];
        const fp_unit_def def = fp_level_unit_def(level, route->unit);
        const fp_query query = fp_route_query(route);
        fp_unit *unit = NULL;
        error = fp_unit_create(level->map, &def, &unit);
        error = error ? error : fp_find_path(search, unit, &query, &path);
        if (!error && path.status == FP_STATUS_FOUND) {
            printf("%s: %g\n", route->name, path.cost);
        }
        fp_unit_destroy(unit);
    }
    fp_path_free(&path);
    fp_search_destroy(search);
    fp_level_destroy(level);
    return error ? 1 : 0;
}
