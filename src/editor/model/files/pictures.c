#include "files/pictures.h"

#include "files/browsing.h"
#include "state/dialog.h"

void open_picture_dialog(editor *ed, picture_kind kind) {
    picture_options *options = &ed->picture;
    if (!options->has_layers) {
        options->crops = options->legend = true;
    }
    /* A sheet's size and steps would suit no picture, nor the other way round. */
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

void browse_for_picture(editor *ed, const picture_options *wanted) {
    static const char *const suffixes[] = {"", "", "-worksheet", "-answer"};
    browse_with_suffix(ed, suffixes[wanted->kind],
                       wanted->kind == PICTURE_ANIMATION ? ".gif"
                       : wanted->as_svg                  ? ".svg"
                                                         : ".png");
    ed->picture = *wanted;
    ed->dialog.for_picture = true;
}

picture_options chosen_picture(const editor *ed) {
    return ed->dialog.for_picture ? ed->picture : (picture_options){.keeps_camera = true};
}
