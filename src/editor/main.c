#include "clipboard.h"
#include "editor.h"
#include "edits/panes.h"
#include "export/picture.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "options.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/update.h"
#include "window.h"

#include <formats/saving.h>
#include <level/message.h>
#include <platform/process.h>

#include <string.h>

enum { EXIT_BAD_INPUT = 2 };

/* A build has its data beside the program; an installation has it under its prefix. */
static fp_filepath find_data_folder(void) {
    char *base = SDL_GetBasePath();
    fp_filepath folder;
    fp_filepath_join(&folder, base != NULL ? base : ".", "share/footpath");
    if (!fp_folder_exists(folder.text)) {
        fp_filepath_join(&folder, base != NULL ? base : ".", FOOTPATH_DATA_DIR);
    }
    SDL_free(base);
    return folder;
}

/* A level's group is shown, unless an option is about one route. */
static bool choose_what_to_watch(editor *ed, const options *given, fp_message *message) {
    const fp_level *level = ed->doc.level;
    const bool alone = has_layer(given->picture.layers, LAYER_ALONE);
    if (given->group == NULL && (options_ask_for_a_search(given) || options_name_a_route(given))) {
        editor_watch_route(ed);
    } else if (given->group != NULL || fp_first_group(level) != NULL) {
        const char *group = given->group != NULL ? given->group : fp_first_group(level);
        size_t route = 0;
        while (route < level->route_count && !fp_route_is_in_group(&level->routes[route], group)) {
            route++;
        }
        if (route == level->route_count) {
            return fp_fail(message, "--group %s: %s has no such group", group, ed->file.title.text);
        }
        if (!fp_route_is_in_group(editor_route(ed), group)) {
            editor_choose_route(ed, route);
        }
    }
    ed->layers[TAB_WATCH] = with_layer(ed->layers[TAB_WATCH], LAYER_ALONE, alone);
    return true;
}

/* With no file, a sample shows what the editor is for. It is a copy, with no file behind it. */
static bool open_level(editor *ed, const options *given, fp_message *message) {
    fp_filepath first_level;
    fp_filepath_join(&first_level, ed->host.data_folder, "levels/harbour.json");
    if (!open_first_level(ed, given->file != NULL ? given->file : first_level.text,
                          given->file == NULL, &given->overrides, message)) {
        return false;
    }
    if (given->step >= 0 || (options_ask_for_pictures(given) && !given->picture.whole_window)) {
        editor_choose_tab(ed, TAB_WATCH);
    }
    if (!choose_what_to_watch(ed, given, message)) {
        return false;
    }
    for (size_t pane = 0; pane < given->compared_count; pane++) {
        if (pane == 0) {
            editor_override_search(ed, given->compared[0]);
        } else {
            add_pane(ed);
            change_search(ed, pane, given->compared[pane]);
        }
        editor_choose_pane(ed, 0);
    }
    if (given->step >= 0) {
        editor_finish_work(ed);
        playback_seek(ed, (uint32_t)given->step);
    }
    return true;
}

static bool make_picture(app *program, const options *given, picture_kind kind,
                         fp_message *message) {
    picture_options wanted = given->picture;
    wanted.kind = kind;
    if (is_sheet(kind)) {
        wanted.has_last_step = given->step >= 0;
        wanted.last_step = given->step;
    }
    return given->outputs[kind] == NULL ||
           picture_save(program, &wanted, given->outputs[kind], NULL, message);
}

static bool make_pictures(app *program, const options *given, fp_message *message) {
    editor *ed = app_editor(program);
    for (size_t kind = 0; kind < PICTURE_KINDS; kind++) {
        const char *path = given->outputs[kind];
        if (path != NULL && !fp_output_may_replace(path, given->file, given->force, message)) {
            return false;
        }
    }
    if (!open_level(ed, given, message)) {
        return false;
    }
    if (message->text[0] != '\0') {
        fprintf(stderr, "footpath: warning: %s\n", message->text);
    }
    ed->picture = given->picture;
    editor_finish_work(ed);
    editor_clear_messages(ed);
    bool made = true;
    for (size_t pane = 0; made && pane < ed->pane_count; pane++) {
        made = fp_succeeded(editor_recording(ed, pane)->error, ed->file.title.text, message);
    }
    const fp_message *refusal = &editor_movement(ed).plan->refusal;
    if (made && ed->request.together && refusal->text[0] != '\0') {
        return fp_fail(message, "%s: %s", ed->file.title.text, refusal->text);
    }
    for (size_t kind = 0; made && kind < PICTURE_KINDS; kind++) {
        made = make_picture(program, given, (picture_kind)kind, message);
    }
    return made;
}

static bool run_window(app *program, const options *given, fp_message *message) {
    editor *ed = app_editor(program);
    window screen;
    const bool opened =
        window_open(&screen, program, given->picture.width, given->picture.height, message);
    if (opened) {
        editor_set_time(ed, fp_clock_seconds());
        if (!open_level(ed, given, message)) {
            fprintf(stderr, "footpath: %s\n", message->text);
            editor_alert(ed, "Cannot open the file", message->text);
        }
        if (given->file == NULL && given->step < 0) {
            playback_show(ed, (playback){.playing = true});
        }
        offer_recovery(ed);
        window_run(&screen);
    }
    window_close(&screen);
    if (opened && ed->host.state_folder[0] != '\0' &&
        !preferences_save(&ed->prefs, ed->host.state_folder, message)) {
        fprintf(stderr, "footpath: warning: %s\n", message->text);
    }
    return opened;
}

static bool run(const options *given, fp_message *message) {
    const bool draws = options_ask_for_pictures(given);
    const fp_filepath data_folder = find_data_folder();
    fp_filepath state_folder = {""};
    if (fp_folder_of_user(FP_USER_STATE, &state_folder) != FP_IO_OK) {
        state_folder.text[0] = '\0';
    }
    clipboard_state board = {0};
    const host around = {.data_folder = data_folder.text,
                         .state_folder = draws ? NULL : state_folder.text,
                         .board = system_clipboard(&board)};
    app *program = app_create(&around, message);
    if (program != NULL && given->theme != NULL) {
        app_editor(program)->prefs.light_theme = strcmp(given->theme, "light") == 0;
    }
    const bool ran =
        program != NULL && (draws ? make_pictures : run_window)(program, given, message);
    app_destroy(program);
    clipboard_state_free(&board);

    return ran;
}

int main(int count, char **words) {
    fp_process_prepare();
    options given;
    fp_message message = {""};
    bool ran = options_parse(count, words, &given, &message);
    if (ran && given.help) {
        options_print_help();
    } else if (ran && given.version) {
        puts("footpath " FOOTPATH_VERSION);
    } else if (ran) {
        ran = run(&given, &message);
    }
    if (!ran) {
        fprintf(stderr, "footpath: %s\n", message.text);
        /* A program that was double-clicked on Windows has nowhere to write. */
        if (fflush(stderr) != 0 || ferror(stderr)) {
            SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Footpath cannot start", message.text,
                                     NULL);
        }
    }
    return ran ? 0 : EXIT_BAD_INPUT;
}
