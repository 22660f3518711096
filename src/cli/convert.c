#include "report.h"

#include <string.h>

/* The first route is every program's default, and the only one that some formats hold. */
static void move_to_front(fp_level *level, size_t route) {
    if (route < level->route_count) {
        const fp_route chosen = level->routes[route];
        memmove(level->routes + 1, level->routes, route * sizeof chosen);
        level->routes[0] = chosen;
    }
}

static ExitStatus run(const Arguments *arguments) {
    fp_message message = {""};
    fp_level *level = NULL;
    size_t route = 0;
    fp_query query;
    if (!fp_overrides_load(&arguments->overrides, arguments->files[0], &level, &route, &query,
                           &message)) {
        return report_error(&message);
    }
    report_warning(&message);
    move_to_front(level, route);
    const bool saved = fp_level_save(level, arguments->files[1], &message);
    fp_level_destroy(level);
    if (!saved) {
        return report_error(&message);
    }
    report_warning(&message);
    return EXIT_YES;
}

const Command CONVERT_COMMAND = {
    .name = "convert",
    .synopsis = "IN OUT [QUERY]",
    .purpose = "Save a level in the format of OUT's extension, and say what that drops.",
    .fewest_files = 2,
    .most_files = 2,
    .takes_query = true,
    .run = run};
