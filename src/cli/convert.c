/* `convert`: saves a level in another format, or as a linked level. */
#include "command.h"

#include <formats/format.h>
#include <formats/places.h>
#include <formats/saving.h>
#include <formats/source_map.h>
#include <formats/trace.h>
#include <level/message.h>
#include <level/route.h>
#include <platform/files.h>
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
        if (fp_filepath_has_extension(path, FP_TRACE_EXTENSION)) {
            fp_message_add(message, "; solve --trace writes one");
        }
        return false;
    }
    if (arguments->options[OPTION_FORCE] == NULL && fp_file_exists(path)) {
        return fp_fail(message,
                       "%s: the file exists; choose another name, such as %s, or give --force",
                       path, fp_unused_path(path).text);
    }
    return fp_level_save(level, path, message);
}

/* A level that is linked already keeps its source. */
static bool link_to_input(const cli_arguments *arguments, fp_opened *opened, fp_message *message) {
    const char *in = arguments->files[0];
    const char *out = arguments->files[1];
    if (arguments->options[OPTION_UNLINK] != NULL) {
        return fp_fail(message, "give only one of --link and --unlink");
    }
    if (fp_format_of(out) != fp_format_at(0)) {
        return fp_fail(message, "%s: --link saves a level, so the name must end in .json", out);
    }
    if (fp_filepath_has_extension(in, ".scen")) {
        return fp_fail(message, "%s: --link: a scenario has no cells; link to its map", in);
    }
    const fp_load_options options = fp_overrides_load_options(&arguments->overrides);
    return opened->level->source != NULL ||
           ((opened->import != NULL || fp_open_import(in, opened, message)) &&
            fp_level_link_import(opened->level, opened->import, &options, false, message) &&
            (fp_level_attach_own_routes(opened->level, opened->import) ||
             fp_fail_memory(message, in)));
}

static exit_status run(const cli_arguments *arguments) {
    fp_message message = {""};
    fp_opened opened;
    size_t route = 0;
    fp_query query;
    fp_overrides overrides = arguments->overrides;
    overrides.legend_may_be_unused = arguments->options[OPTION_LINK] != NULL;
    if (!fp_overrides_open(&overrides, arguments->files[0], &opened, &route, &query, &message)) {
        fp_opened_free(&opened);
        return report_error(&message);
    }
    fp_level *level = opened.level;
    report_warning(&message);
    if (route < level->route_count && fp_overrides_search_given(&arguments->overrides).any) {
        const fp_search_settings search = fp_query_search(&query);
        fp_route_set_search(&level->routes[route], &search);
    }
    move_to_front(level, route);
    if (arguments->options[OPTION_UNLINK] != NULL) {
        fp_level_unlink(level);
    }
    const bool saved =
        (arguments->options[OPTION_LINK] == NULL || link_to_input(arguments, &opened, &message)) &&
        save(arguments, level, &message);
    fp_opened_free(&opened);
    if (!saved) {
        return report_error(&message);
    }
    report_warning(&message);
    return EXIT_YES;
}

const cli_command CONVERT_COMMAND = {
    .name = "convert",
    .synopsis = "IN OUT [QUERY] [--link | --unlink] [--force]",
    .purpose = "Save a level in the format of OUT's extension; with --link, its cells stay in IN.",
    .fewest_files = 2,
    .most_files = 2,
    .takes = {[OPTION_LINK] = true, [OPTION_UNLINK] = true, [OPTION_FORCE] = true},
    .takes_query = true,
    .run = run};
