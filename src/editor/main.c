#include "clipboard.h"
#include "clock.h"
#include "loop.h"
#include "options.h"
#include <level/message.h>

#include <string.h>

enum { EXIT_BAD_INPUT = 2 };

/* A build has its data beside the program; an installation has it under its prefix. */
static fp_path find_data_folder(void) {
    char *base = SDL_GetBasePath();
    fp_path folder;
    path_join(&folder, base != NULL ? base : ".", "share/footpath");
    if (!is_folder(folder.text)) {
        path_join(&folder, base != NULL ? base : ".", FOOTPATH_DATA_DIR);
    }
    SDL_free(base);
    return folder;
}

/* With no file, a sample shows what the editor is for. It is a copy, with no file behind it. */
static bool open_level(editor *ed, const options *given, fp_message *message) {
    fp_path sample;
    path_join(&sample, ed->host.data_folder, "levels/harbour.json");
    if (!filing_open_first(ed, given->file != NULL ? given->file : sample.text, given->file == NULL,
                           &given->overrides, message)) {
        return false;
    }
    if (given->step >= 0) {
        editor_finish_work(ed);
        playback_seek(ed, (uint32_t)given->step);
    }
    return true;
}

static bool make_pictures(app *program, const options *given, fp_message *message) {
    editor *ed = app_editor(program);
    if (!open_level(ed, given, message)) {
        return false;
    }
    if (message->text[0] != '\0') {
        fprintf(stderr, "footpath: warning: %s\n", message->text);
    }
    editor_finish_work(ed);
    ed->asking.kind = QUESTION_NONE;
    ed->told.text.text[0] = '\0';
    const fp_error error = editor_tape(ed, 0)->error;
    return fp_succeeded(error, ed->file.title.text, message) &&
           (given->screenshot == NULL ||
            picture_save(program, &given->picture, given->screenshot, message)) &&
           (given->record == NULL ||
            picture_save(program, &given->picture, given->record, message));
}

static bool run_window(app *program, const options *given, fp_message *message) {
    editor *ed = app_editor(program);
    window screen;
    const bool opened =
        window_open(&screen, program, given->picture.width, given->picture.height, message);
    if (opened) {
        editor_set_time(ed, clock_seconds());
        if (!open_level(ed, given, message)) {
            fprintf(stderr, "footpath: %s\n", message->text);
            editor_alert(ed, "Cannot open the file", message->text);
        }
        filing_offer_recovery(ed);
        window_run(&screen);
    }
    window_close(&screen);
    if (opened && ed->host.state_folder != NULL &&
        !preferences_save(&ed->prefs, ed->host.state_folder, message)) {
        fprintf(stderr, "footpath: warning: %s\n", message->text);
    }
    return opened;
}

static bool run(const options *given, fp_message *message) {
    const bool draws = given->screenshot != NULL || given->record != NULL;
    const fp_path data_folder = find_data_folder();
    char *state_folder = draws ? NULL : SDL_GetPrefPath("", "footpath");
    clipboard_state board = {0};
    const host around = {.data_folder = data_folder.text,
                         .state_folder = state_folder,
                         .board = system_clipboard(&board)};
    app *program = app_create(&around, message);
    if (program != NULL && given->theme != NULL) {
        app_editor(program)->prefs.light_theme = strcmp(given->theme, "light") == 0;
    }
    const bool ran =
        program != NULL && (draws ? make_pictures : run_window)(program, given, message);
    app_destroy(program);
    clipboard_state_free(&board);
    SDL_free(state_folder);
    return ran;
}

int main(int count, char **words) {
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
    }
    return ran ? 0 : EXIT_BAD_INPUT;
}
