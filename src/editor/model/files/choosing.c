#include "files/choosing.h"

#include "files/opening.h"
#include "files/saving.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"

#include <formats/format.h>
#include <formats/saving.h>
#include <level/message.h>

#include <stdio.h>
#include <string.h>

void save_level(editor *ed) {
    if (ed->file.is_level && (!ed->file.is_linked || ed->doc.level->source != NULL)) {
        request_write(ed, ed->file.path.text, false);
    } else {
        choose_file(ed, fp_format_at(0)->extension);
    }
}

static void propose_unused_name(editor *ed, const char *path) {
    set_chooser_name(ed, fp_filepath_name(fp_unused_path(path).text));
}

static void choose_with_suffix(editor *ed, const char *suffix, const char *extension) {
    file_chooser *files = &ed->dialog.files;
    const fp_filepath folder =
        ed->file.path.text[0] != '\0' ? fp_filepath_folder(ed->file.path.text) : files->folder;
    editor_open_dialog(ed, DIALOG_FILE_CHOOSER);
    ed->dialog.for_picture = ed->dialog.for_source = false;
    ed->dialog.saves_cells = linking_would_lose_cells(ed);
    files->extension = extension;
    files->name.text[0] = '\0';
    if (!file_chooser_enter(files, folder.text)) {
        file_chooser_enter(files, ".");
    }
    if (extension == NULL) {
        return;
    }
    const char *title = ed->file.title.text;
    snprintf(files->name.text, sizeof files->name.text, "%.*s%s%s",
             (int)(fp_filepath_extension(title) - title), title, suffix, extension);
    const fp_filepath path = file_chooser_resolve(files, files->name.text);
    const bool is_own_map = !ed->file.is_level && fp_file_same(path.text, ed->file.path.text);
    fp_message why;
    if (is_own_map || is_source_file(ed, path.text) || is_protected_map(ed, path.text, &why)) {
        propose_unused_name(ed, path.text);
    }
}

void choose_file(editor *ed, const char *extension) {
    if (extension == NULL && ed->host.page != NULL) {
        ed->host.page->pick_files(false);
        return;
    }
    choose_with_suffix(ed, "", extension);
}

void choose_source(editor *ed) {
    if (ed->host.page != NULL) {
        ed->host.page->pick_files(true);
        return;
    }
    choose_with_suffix(ed, "", NULL);
    ed->dialog.for_source = true;
}

void set_saves_cells(editor *ed, bool saves_cells) {
    ed->dialog.saves_cells = saves_cells;
}

void choose_copy(editor *ed, const char *path) {
    file_chooser *files = &ed->dialog.files;
    if (ed->dialog.kind != DIALOG_FILE_CHOOSER) {
        files->extension = fp_format_at(0)->extension;
        ed->dialog.saves_cells = linking_would_lose_cells(ed);
    }
    editor_open_dialog(ed, DIALOG_FILE_CHOOSER);
    file_chooser_enter(files, fp_filepath_folder(path).text);
    propose_unused_name(ed, path);
}

void chooser_go_to(editor *ed, const char *folder) {
    file_chooser *files = &ed->dialog.files;
    /* ".." drops the last name of the path, so it does not resolve a symlinked folder. */
    const fp_filepath path = strcmp(folder, "..") == 0 ? fp_filepath_folder(files->folder.text)
                                                       : file_chooser_resolve(files, folder);
    file_chooser_enter(files, path.text);
}

void chooser_pick_entry(editor *ed, size_t index, bool confirms) {
    file_chooser *files = &ed->dialog.files;
    const chooser_entry *entry = &files->entries[index];
    if (!entry->is_folder) {
        set_chooser_name(ed, entry->name);
        if (confirms) {
            confirm_chooser(ed);
        }
        return;
    }
    const bool named = strcmp(files->name.text, entry->name) == 0;
    if (file_chooser_enter(files, file_chooser_resolve(files, entry->name).text) && named) {
        files->name.text[0] = '\0';
    }
}

void set_chooser_name(editor *ed, const char *name) {
    ed->dialog.files.name = fp_filepath_of(name);
}

void confirm_chooser(editor *ed) {
    file_chooser *files = &ed->dialog.files;
    fp_filepath path = file_chooser_resolve(files, files->name.text);
    if (files->name.text[0] == '\0') {
        fp_fail(&files->problem, "Choose a file, or type its name.");
    } else if (fp_folder_exists(path.text)) {
        if (file_chooser_enter(files, path.text)) {
            files->name.text[0] = '\0';
        }
    } else if (files->extension == NULL && ed->dialog.for_source) {
        editor_close_dialog(ed);
        relink_level(ed, path.text);
    } else if (files->extension == NULL) {
        request_open(ed, INTENT_OPEN, path.text);
    } else {
        if (fp_format_of(path.text) == NULL && !is_picture(path.text)) {
            strncat(path.text, files->extension, sizeof path.text - strlen(path.text) - 1);
        }
        request_write(ed, path.text, true);
    }
}

void open_picture_dialog(editor *ed, picture_kind kind) {
    picture_options *options = &ed->picture;
    if (!options->has_layers) {
        options->crops = options->color_key = true;
    }
    /* Worksheets and pictures need different sizes and steps, so a switch resets them. */
    if (is_sheet(kind) != is_sheet(options->kind)) {
        options->width = options->height = options->first_step = 0;
        options->has_last_step = false;
    }
    options->kind = kind;
    options->has_layers = true;
    options->layers = editor_layers(ed);
    options->rulers = has_layer(options->layers, LAYER_COORDINATES);
    options->keeps_camera = !ed->camera.fitted;
    ed->play.playing = false;
    editor_open_dialog(ed, DIALOG_PICTURE);
}

void choose_picture_file(editor *ed, const picture_options *wanted) {
    static const char *const suffixes[] = {"", "", "-worksheet", "-answer"};
    choose_with_suffix(ed, suffixes[wanted->kind],
                       wanted->kind == PICTURE_ANIMATION ? ".gif"
                       : wanted->as_svg                  ? ".svg"
                                                         : ".png");
    ed->picture = *wanted;
    ed->dialog.for_picture = true;
}

picture_options chosen_picture(const editor *ed) {
    return ed->dialog.for_picture ? ed->picture : (picture_options){.keeps_camera = true};
}
