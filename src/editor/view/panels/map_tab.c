/* The Map tab has the source's warnings, the legend's brush, and the legend as a list: the layers
 * from the top down, and the labels of the one that is open. The banner says what is wrong with a
 * source. */
#include "panels/map_tab.h"

#include "app_state.h"
#include "controls.h"
#include "files/choosing.h"
#include "panels/routes_tab.h"
#include "update/source.h"

#include <formats/legend.h>
#include <level/message.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN = 8, BUTTON_WIDTH = 110, MOST_LINES = 4 };

static fp_message trouble_text(const editor *ed) {
    const source_map *map = &ed->imported;
    fp_message text = {""};
    if (map->state == FP_SOURCE_SHRUNK) {
        fp_message_add(&text,
                       "%s has shrunk to %d × %d, so %s is off it. What it has lost is wall.",
                       source_name(ed), map->import->width, map->import->height,
                       fp_place_off_import(ed->doc.level, map->import).text);
    } else if (map->state == FP_SOURCE_UNMATCHED) {
        fp_message_add(&text, "The level no longer matches %s: %.600s.", source_name(ed),
                       source_map_remark(map).text);
    } else if (map->state == FP_SOURCE_MISSING) {
        fp_message_add(&text, "The linked map is missing: %s.",
                       ed->host.page != NULL ? source_name(ed) : map->path.text);
    } else {
        fp_message_add(&text, "The linked map cannot be read. %.600s.", map->remark.text);
    }
    const bool shows_old_cells =
        map->state != FP_SOURCE_SHRUNK && map->is_unread && map->import != NULL;
    fp_message_add(&text, " Every unit and route is kept%s.",
                   shows_old_cells ? ", on the cells that it last had" : "");
    return text;
}

void run_source_banner(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    if (ed->doc.level->source == NULL || ed->imported.state <= FP_SOURCE_WHOLE) {
        return;
    }
    const fp_message text = trouble_text(ed);
    const bool offers_another = ed->imported.state == FP_SOURCE_MISSING && ed->file.is_linked;
    const bool offers_to_forget = ed->imported.state == FP_SOURCE_UNMATCHED;
    const int width =
        area->w - 2 * MARGIN - (offers_another || offers_to_forget ? BUTTON_WIDTH + MARGIN : 0);
    const int height = clamped(ui_paragraph_height(gui, width, TEXT_BODY, text.text), gui->row,
                               MOST_LINES * LINE_HEIGHT);
    const rect strip = cut_top(area, height + 2 * MARGIN);
    rect inner = inset(strip, MARGIN, MARGIN);
    ui_fill(gui, strip, mix(gui->colors.panel, gui->colors.bad, 60));
    ui_set_clip(gui, inner);
    rect words = cut_left(&inner, width);
    ui_paragraph(gui, &words, TEXT_BODY, gui->colors.text, text.text);
    ui_set_clip(gui, gui->window);
    inner = cut_right(&inner, BUTTON_WIDTH);
    if (offers_another && ui_button(gui, cut_top(&inner, gui->row), "Find the map…", LOOK_PLAIN)) {
        choose_source(program->model);
    }
    if (offers_to_forget) {
        const rect button = cut_top(&inner, gui->row);
        if (ui_button(gui, button, "Go by the map", LOOK_PLAIN)) {
            forget_unmatched(program->model);
        }
        ui_tip(gui, button, "Takes out of the level what no longer matches");
    }
}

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
    const source_map *map = &program->ed->imported;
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
             : meaning->has_edges && meaning->effect == FP_EFFECT_NONE ? "edges"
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
                 inset(cut_left(&row, finger_size(gui, LABEL_ROW)),
                       (finger_size(gui, LABEL_ROW) - PICTURE_SIDE) / 2,
                       (finger_size(gui, LABEL_ROW) - PICTURE_SIDE) / 2),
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
    const row_range shown = ui_rows_in_view(
        &program->gui, *area, finger_size(&program->gui, LABEL_ROW), layer->label_count);
    legend_entry clicked = {0};
    ui_begin_group(&program->gui);
    for (size_t i = shown.first; i < shown.end; i++) {
        const legend_entry entry = {layer, &layer->labels[i]};
        clicked =
            run_label(program, nth_row(*area, finger_size(&program->gui, LABEL_ROW), i), entry)
                ? entry
                : clicked;
    }
    ui_end_group(&program->gui);
    cut_top(area, (int)layer->label_count * finger_size(&program->gui, LABEL_ROW) + ROW_GAP);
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
    rect row = cut_row(gui, area);
    if (rect_is_empty(rect_overlap(inset(row, 0, -gui->row - ROW_GAP), gui->clip)) ||
        (is_alone && !is_named)) {
        area->y -= is_alone && !is_named ? gui->row + ROW_GAP : 0;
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

static void run_layer_list(app *program, rect *area) {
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

enum { LABEL_WIDTH = 92 };

static void run_remarks(app *program, rect *area) {
    const source_map *map = &program->ed->imported;
    const ui_colors *colors = &program->gui.colors;
    const char *note = map->import->art.note;
    fp_message texts[4] = {{""}, {""}, map->art.warning, {""}};
    const rgb inks[4] = {colors->text, colors->text, colors->bad, colors->dim};
    fp_message_add(&texts[0], "%s: %d × %d cells, of which %zu are walls. %s",
                   source_name(program->ed), map->import->width, map->import->height,
                   fp_map_count(program->ed->doc.level->map, FP_WALL),
                   program->ed->host.page != NULL ? "Drop it here again to see a change."
                                                  : "Saves to it show here.");
    const char *other = map->other_warnings.text;
    if (other[0] != '\0') {
        fp_message_add(&texts[1], "Warning: %s.", other);
    }
    fp_message_add(&texts[3], "%s", note != NULL ? note : "");
    text_box(program, area, texts, inks, COUNT_OF(texts), 1);
    cut_top(area, ROW_GAP);
}

/* Each doubt is a sentence, with a button for each way to settle it. */
static void run_advice(app *program, rect *area) {
    ui *gui = &program->gui;
    const fp_suggestions *advice = &program->ed->imported.advice;
    const fp_remedy *chosen = NULL;
    if (advice->count > 0) {
        heading(program, area, "IS THIS RIGHT?");
    }
    for (size_t i = 0; i < advice->count; i++) {
        const fp_suggestion *each = &advice->items[i];
        ui_paragraph(gui, area, TEXT_BODY, gui->colors.text, each->sentence);
        cut_top(area, ROW_GAP);
        for (size_t k = 0; k < each->remedy_count; k++) {
            const fp_remedy *remedy = &each->remedies[k];
            const bool accepts = strcmp(remedy->option, "--accept") == 0;
            const bool is_named = strncmp(remedy->option, "--wall-", strlen("--wall-")) == 0;
            fp_message label = {""};
            fp_message_add(&label, is_named ? "Make “%.40s” walls" : "%s",
                           is_named ? remedy->value : remedy->caption);
            const rect row = cut_row(gui, area);
            if (ui_button(gui, row, label.text, k == 0 && !accepts ? LOOK_CHOSEN : LOOK_PLAIN)) {
                chosen = remedy;
            }
            fp_fail(&label, "On the command line: %s %s", remedy->option, remedy->value);
            ui_tip(gui, row, label.text);
        }
    }
    if (chosen != NULL) {
        follow_remedy(program->model, chosen);
    }
}

static bool level_items(const void *context, size_t index, ui_item *item) {
    const fp_import *import = context;
    if (index < import->level_count) {
        snprintf(item->label, sizeof item->label, "%s", import->level_names[index]);
    }
    return index < import->level_count;
}

static void run_options(app *program, rect *area) {
    const editor *ed = program->ed;
    size_t level = ed->imported.import->level_index;
    if (ed->imported.import->level_count > 1 &&
        ui_dropdown(&program->gui,
                    explained_row(program, area, "Level", LABEL_WIDTH,
                                  "Which level of the project is the map"),
                    level_items, ed->imported.import, &level)) {
        change_project_level(program->model, level);
    }
    const bool every = ed->imported.import->is_one_of_all;
    if ((ed->imported.import->level_count > 1 || every) &&
        ui_checkbox(&program->gui, cut_row(&program->gui, area), "Check the routes in every level",
                    every)) {
        check_every_level(program->model, !every);
    }
    const char *property = legend_options(ed)->wall_property;
    char typed[NAME_SIZE];
    const fp_import_format format = ed->imported.import->format;
    if ((format == FP_IMPORT_TILED || format == FP_IMPORT_GODOT) &&
        name_field(program, "wall property",
                   explained_row(program, area, "Wall property", LABEL_WIDTH,
                                 "If your game marks walls with a custom property, type its name"),
                   property != NULL ? property : "", typed)) {
        change_wall_property(program->model, typed);
    }
}

static void run_brush(app *program, rect *area) {
    static const char *const labels[] = {"Wall", "Floor", "Cost", "Default"};
    legend_brush wanted = program->ed->legend_brush;
    heading(program, area, "CLICK A TILE TO MAKE IT");
    size_t chosen = (wanted.choice + COUNT_OF(labels) - 1) % COUNT_OF(labels);
    const rect row = cut_row(&program->gui, area);
    ui_segments(&program->gui, row, labels, COUNT_OF(labels), &chosen);
    ui_tip(&program->gui, row,
           "Then click a tile on the map or in the list. Default is what the file itself says.");
    wanted.choice = (fp_choice)((chosen + 1) % COUNT_OF(labels));
    if (wanted.choice == FP_CHOOSE_COST) {
        number_field(program, "The cost", labelled_row(program, area, "Costs", LABEL_WIDTH),
                     (number_range){.least = FP_MIN_COST, .most = FP_MAX_COST}, &wanted.cost);
    }
    set_legend_brush(program->model, wanted);
}

void run_map_tab(app *program, rect area) {
    rect rest = begin_panel(program, "map tab", &area);
    heading(program, &rest, "MAP");
    run_remarks(program, &rest);
    run_advice(program, &rest);
    run_options(program, &rest);
    if (editor_route(program->ed) != NULL) {
        run_route_list(program, &rest, 3);
    }
    run_brush(program, &rest);
    run_layer_list(program, &rest);
    ui_scroll_end(&program->gui, "map tab", area, rest);
}
