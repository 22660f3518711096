#include "convert.h"

#include "shared/overwrite.h"
#include "shared/report.h"

#include <formats/format.h>
#include <formats/trace.h>
#include <level/message.h>
#include <platform/paths.h>
#include <string.h>

/* The first route is every program's default, and the only one that some formats hold. */
static void move_to_front(fp_level *level, size_t route) {
    if (route < level->route_count) {
        const fp_route chosen = level->routes[route];
        memmove(level->routes + 1, level->routes, route * sizeof chosen);
        level->routes[0] = chosen;
    }
}

static bool save(const cli_arguments *arguments, const fp_level *level, fp_message *message) {
    const char *path = arguments->files[1];
    if (fp_format_to_write(path, message) == NULL) {
        if (fp_path_has_extension(path, FP_TRACE_EXTENSION)) {
            fp_message_add(message, "; solve --trace writes one");
        }
        return false;
    }
    return may_overwrite(arguments, path, level, message) && fp_level_save(level, path, message);
}

static exit_status run(const cli_arguments *arguments) {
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
    const bool saved = save(arguments, level, &message);
    fp_level_destroy(level);
    if (!saved) {
        return report_error(&message);
    }
    report_warning(&message);
    return EXIT_YES;
}

const cli_command CONVERT_COMMAND = {
    .name = "convert",
    .synopsis = "IN OUT [QUERY] [--force]",
    .purpose = "Save a level in the format of OUT's extension, and say what that drops.",
    .fewest_files = 2,
    .most_files = 2,
    .takes = {[OPTION_FORCE] = true},
    .takes_query = true,
    .run = run};
