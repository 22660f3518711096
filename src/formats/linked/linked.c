#include <formats/linked.h>

#include "common/linked_path.h"
#include "common/open.h"
#include "linked/resolve.h"

#include <level/source.h>

bool fp_level_link(fp_level *level, const char *path, const fp_load_options *options) {
    fp_path named = fp_named_path(path);
    char no_name[] = "";
    const fp_level_source *old = level->source;
    const fp_level_source wanted = {.file = old ? old->file : no_name,
                                    .path = named.text,
                                    .options = options ? *options : (fp_load_options){0},
                                    .user = old ? old->user : NULL};
    return fp_level_set_source(level, &wanted);
}

fp_reach fp_link_reach(const fp_level *linked) {
    fp_reach reach = {0};
    for (size_t i = 0; i < linked->route_count; i++) {
        const fp_route *route = &linked->routes[i];
        fp_reach_cell(&reach, route->start.cell);
        fp_reach_cell(&reach, route->goal);
        fp_reach_heading(&reach, route->start.heading);
        fp_reach_heading(&reach, route->has_goal_heading ? route->goal_heading : 0);
        for (size_t j = 0; j < route->goal_count; j++) {
            fp_reach_cell(&reach, route->goals[j]);
        }
        for (size_t j = 0; j < route->blocked_count; j++) {
            fp_reach_cell(&reach, route->blocked[j]);
        }
    }
    for (size_t i = 0; i < linked->link_count; i++) {
        fp_reach_cell(&reach, linked->links[i].from);
        fp_reach_cell(&reach, linked->links[i].to);
    }
    return reach;
}

bool fp_link_reopen(const fp_level *linked, const fp_open_request *request, fp_opened *opened,
                    fp_message *message) {
    const fp_reach reach = fp_link_reach(linked);
    const fp_source file = fp_source_for(linked->source->path, request, opened);
    message->text[0] = '\0';
    return fp_link_resolve(&file, linked, &reach, &opened->level, message);
}
