#include "panels/map/layer_list.h"

#include "controls.h"

#include <formats/legend.h>
#include <level/message.h>

#include <stdio.h>

enum { LABEL_ROW = 28, PICTURE_SIDE = 24, ROLE_WIDTH = 96, RESET_WIDTH = 96 };

static void draw_thumbnail(ui *gui, rect area, art_picture picture) {
    const rect box = ui_pixel_rect(gui, area);
    const rect shown = rect_overlap(box, gui->target.clip);
    for (int y = shown.y; gui->target.pixels != NULL && y < shown.y + shown.h; y++) {
        const uint32_t *source =
            &picture.pixels[(ptrdiff_t)((y - box.y) * picture.height / box.h) * picture.width];
        for (int x = shown.x; x < shown.x + shown.w; x++) {
            surface_row(&gui->target, y)[x] = source[(x - box.x) * picture.width / box.w];
        }
    }
}

static void draw_picture(app *program, rect area, legend_entry entry, const fp_meaning *meaning) {
    const imported_map *map = &program->ed->imported;
    const art_picture picture = artwork_thumbnail(&map->art, map->import, entry.layer, entry.label);
    if (picture.pixels != NULL) {
        draw_thumbnail(&program->gui, area, picture);
    } else {
        draw_swatch(program, area,
                    entry.label->has_color              ? entry.label->color
                    : meaning->effect == FP_EFFECT_WALL ? app_theme(program)->wall
                                                        : app_theme(program)->floor);
    }
}

static short_text meaning_text(const fp_meaning *meaning) {
    short_text text;
    snprintf(text.text, sizeof text.text,
             meaning->effect == FP_EFFECT_WALL                         ? "wall"
             : meaning->effect == FP_EFFECT_NONE || meaning->cost == 1 ? "floor"
             : meaning->cost == FP_IMPASSABLE                          ? "blocked"
                                                                       : "cost %.20s",
             cost_text(meaning->cost).text);
    return text;
}

/* True if it was clicked. */
static bool run_label(app *program, rect row, legend_entry entry) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_meaning meaning =
        fp_label_meaning(ed->imported.import, legend_options(ed), entry.layer, entry.label);
    const bool clicked = ui_row(gui, row, false);
    const short_text result = meaning_text(&meaning);
    fp_message text = {""};
    fp_message_add(&text, "%s: %s", result.text, meaning.is_chosen ? "as you chose" : meaning.why);
    ui_tip(gui, row, text.text);
    program->pointed_entry = ui_hovered(gui, row) ? entry : program->pointed_entry;
    cut_left(&row, 22);
    draw_picture(program,
                 inset(cut_left(&row, LABEL_ROW), (LABEL_ROW - PICTURE_SIDE) / 2,
                       (LABEL_ROW - PICTURE_SIDE) / 2),
                 entry, &meaning);
    cut_left(&row, 6);
    cut_right(&row, 6);
    ui_text(gui, cut_right(&row, 62), meaning.is_chosen ? TEXT_BOLD : TEXT_BODY, ALIGN_RIGHT,
            meaning.effect == FP_EFFECT_WALL                        ? gui->colors.bad
            : meaning.is_chosen || meaning.effect == FP_EFFECT_COST ? gui->colors.text
                                                                    : gui->colors.dim,
            result.text);
    fp_fail(&text, "× %zu", entry.label->count);
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, text.text) + 6), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.dim, text.text);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, legend_entry_name(ed, entry).text);
    return clicked;
}

/* This and the next return whether the legend has changed, after which the map may be another. */
static bool run_labels(app *program, rect *area, const fp_layer *layer) {
    const row_range shown = ui_rows_in_view(&program->gui, *area, LABEL_ROW, layer->label_count);
    legend_entry clicked = {0};
    ui_begin_group(&program->gui);
    for (size_t i = shown.first; i < shown.end; i++) {
        const legend_entry entry = {layer, &layer->labels[i]};
        clicked = run_label(program, nth_row(*area, LABEL_ROW, i), entry) ? entry : clicked;
    }
    ui_end_group(&program->gui);
    cut_top(area, (int)layer->label_count * LABEL_ROW + ROW_GAP);
    if (clicked.label != NULL) {
        choose_for_entry(program->model, clicked, program->ed->legend_brush.choice);
    }
    return clicked.label != NULL;
}

static bool run_layer(app *program, rect *area, const fp_layer *layer, size_t number,
                      bool is_alone) {
    static const char *const roles[] = {"By tile", "All walls", "Ignored", NULL};
    ui *gui = &program->gui;
    const bool is_open = is_alone || program->open_layer == number;
    const bool is_named = layer->traits->name[0] != '\0' && layer->kind != FP_LAYER_GAPS;
    rect row = cut_row(area);
    if (rect_is_empty(rect_overlap(inset(row, 0, -ROW_HEIGHT - ROW_GAP), gui->clip)) ||
        (is_alone && !is_named)) {
        area->y -= is_alone && !is_named ? ROW_HEIGHT + ROW_GAP : 0;
        return is_open && run_labels(program, area, layer);
    }
    const rect choice = cut_right(&row, is_named ? ROLE_WIDTH : 0);
    cut_right(&row, ROW_GAP);
    if (ui_row(gui, row, false)) {
        program->open_layer = is_open ? 0 : number;
    }
    ui_glyph(gui, cut_left(&row, 22), is_open ? ICON_EXPAND : ICON_NEXT, 16, gui->colors.dim);
    size_t role = role_of_layer(program->ed, layer);
    short_text count;
    snprintf(count.text, sizeof count.text, "%zu kind%s ", layer->label_count,
             layer->label_count == 1 ? "" : "s");
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, count.text) + 4), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.dim, count.text);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT,
            role == LAYER_IGNORED ? gui->colors.dim : gui->colors.text,
            is_named                       ? layer->traits->name
            : layer->kind == FP_LAYER_GAPS ? "Cells with no tile"
                                           : "Unnamed");
    ui_tip(gui, choice,
           "Whether each tile or object speaks for itself, all are walls, or none counts");
    if (is_named && ui_dropdown(gui, choice, ui_string_items, roles, &role)) {
        change_layer_role(program->model, layer, (layer_role)role);
        return true;
    }
    return is_open && run_labels(program, area, layer);
}

static bool has_choices(const fp_load_options *options) {
    return options->wall_layers != NULL || options->wall_tiles != NULL ||
           options->wall_property != NULL || options->floor_tiles != NULL ||
           options->ignore_layers != NULL || options->tile_costs != NULL || options->accept != NULL;
}

void run_layer_list(app *program, rect *area) {
    const editor *ed = program->ed;
    rect title = heading(program, area, ed->imported.import->layer_count > 1 ? "LAYERS" : "TILES");
    if (has_choices(legend_options(ed))) {
        const rect button = cut_right(&title, RESET_WIDTH);
        if (ui_button(&program->gui, button, "All to default", LOOK_PLAIN)) {
            reset_legend(program->model);
        }
        ui_tip(&program->gui, button, "Takes back every choice of walls and costs");
    }
    const fp_import *import = ed->imported.import;
    const size_t count = import->layer_count;
    for (size_t number = 1; number <= count; number++) {
        if (run_layer(program, area, &import->layers[count - number], number, count == 1)) {
            program->pointed_entry = (legend_entry){0};
            /* The rest is not laid out in this pass, and must not make the panel scroll back. */
            cut_top(area, INT16_MAX);
            return;
        }
    }
}
