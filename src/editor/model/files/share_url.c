#include "files/share_url.h"

#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/update.h"

#include <level/route.h>

#include <stdlib.h>
#include <string.h>

_Static_assert((int)MAX_PANES == (int)FP_SHARE_URL_MAX_SEARCHES,
               "a share URL holds a search for each pane");

/* Past about this many characters, some mail and chat programs cut an address. */
enum { SAFE_LENGTH = 2000 };

static fp_shared_view current_view(const editor *ed) {
    const fp_route *route = editor_route(ed);
    fp_shared_view view = {.route = route != NULL ? (size_t)(route - ed->doc.level->routes) : 0,
                           .step = ed->play.at_end ? -1 : (int32_t)playback_step(ed),
                           .search_count = ed->pane_count,
                           .own_search = route != NULL && route->group != NULL &&
                                         ed->tab == TAB_WATCH && !editor_watches_group(ed),
                           .alone = editor_movement(ed).alone};
    for (size_t i = 0; i < ed->pane_count; i++) {
        const size_t unit = pane_unit(ed, i);
        view.searches[i] =
            (fp_shared_search){pane_settings(ed, i), unit == route_unit(ed) ? SIZE_MAX : unit,
                               wants_preparation(ed, i)};
    }
    return view;
}

void copy_share_url(editor *ed) {
    if (ed->doc.level->source != NULL && ed->imported.import == NULL) {
        editor_alert(ed, "Cannot make a link",
                     "A link holds the level’s cells, and its linked map has not been read.");
        return;
    }
    const fp_shared_view view = current_view(ed);
    char *fragment = NULL;
    fp_message message = {""};
    if (!fp_share_url_write(ed->doc.level, &view, &fragment, &message)) {
        editor_alert(ed, "Cannot make a link", message.text);
        return;
    }
    ed->shared = (share_url){.is_set = true, .revision = ed->doc.revision};
    editor_tell(ed, "Copied a link to this level and step.%s",
                strlen(fragment) > SAFE_LENGTH ? " It is long: some mail programs will cut it."
                                               : "");
    ed->host.page->share(fragment);
    free(fragment);
}

/* The title also names the level's downloads, so it must be a valid file name. */
static fp_filepath title_of(const fp_level *level) {
    const size_t longest = 200;
    const char *name = level->name;
    const bool is_valid = name[0] != '\0' && strlen(name) <= longest && !strpbrk(name, "/\\\n");
    fp_filepath title;
    snprintf(title.text, sizeof title.text, "%s.json", is_valid ? name : "link");
    return title;
}

static void show_view(editor *ed, const fp_shared_view *view) {
    editor_choose_route(ed, view->route);
    editor_choose_tab(ed, TAB_WATCH);
    ed->pane_count = view->search_count;
    ed->watches_route = view->own_search;
    ed->layers[TAB_WATCH] = with_layer(ed->layers[TAB_WATCH], LAYER_ALONE, view->alone);
    ed->active_pane = 0;
    for (size_t i = 0; i < view->search_count; i++) {
        ed->panes[i].settings = view->searches[i].settings;
        ed->panes[i].unit = view->searches[i].unit;
        ed->panes[i].prepares = view->searches[i].prepared;
    }
}

void show_shared_step(editor *ed) {
    share_url *shared = &ed->shared;
    if (shared->owes_step && shared->revision == ed->doc.revision && ed->job.task == NULL) {
        /* Not playback_seek, which stops at the steps recorded so far. */
        playback_show(ed, (playback){.step = (uint32_t)shared->view.step});
        shared->owes_step = unfinished_preparation(ed) != NULL;
    }
}

static void adopt_shared_level(editor *ed, const char *path) {
    (void)path;
    const fp_shared_view *view = &ed->shared.view;
    if (view->route < ed->pasted_level->route_count) {
        fp_route_set_search(&ed->pasted_level->routes[view->route], &view->searches[0].settings);
    }
    adopt_level(ed, ed->pasted_level);
    ed->pasted_level = NULL;
    ed->file.title = title_of(ed->doc.level);
    show_view(ed, view);
    ed->shared.is_set = true;
    ed->shared.revision = ed->doc.revision;
    ed->shared.owes_step = view->step >= 0;
    show_shared_step(ed);
    editor_tell(ed, "Opened the link. Your changes will be to a copy of your own.");
}

void open_share_url(editor *ed, const char *fragment) {
    fp_level *level = NULL;
    fp_message message = {""};
    share_url shared = {0};
    ed->shared.is_set = false;
    if (!fp_share_url_read(fragment, &level, &shared.view, &message)) {
        editor_alert(ed, "Cannot open the link", message.text);
        return;
    }
    if (!editor_has_room_for_map(ed, level->map)) {
        fp_level_destroy(level);
        return;
    }
    fp_level_destroy(ed->pasted_level);
    ed->pasted_level = level;
    ed->shared = shared;
    request_intent(ed, &(intent){.kind = INTENT_SHARE_URL, .open = adopt_shared_level});
}

bool share_url_is_current(const editor *ed) {
    return ed->waiting.kind == INTENT_SHARE_URL ||
           (ed->shared.is_set && ed->shared.revision == ed->doc.revision);
}
