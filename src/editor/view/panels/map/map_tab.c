#include "panels/map/map_tab.h"

#include "controls.h"
#include "imports/following.h"
#include "panels/map/layer_list.h"
#include "panels/map/link_banner.h"
#include "panels/routes/routes_tab.h"

#include <level/message.h>

#include <stdio.h>

enum { LABEL_WIDTH = 92 };

static void run_remarks(app *program, rect *area) {
    const imported_map *map = &program->ed->imported;
    const ui_colors *colors = &program->gui.colors;
    const char *note = map->import->art.note;
    fp_message texts[4] = {{""}, {""}, map->art.warning, {""}};
    const rgb inks[4] = {colors->text, colors->bad, colors->bad, colors->dim};
    fp_message_add(&texts[0], "%s: %d × %d cells, of which %zu are walls. %s",
                   source_name(program->ed), map->import->width, map->import->height,
                   fp_map_count(program->ed->doc.level->map, FP_WALL),
                   program->ed->host.page != NULL ? "Drop it here again to see a change."
                                                  : "Saves to it show here.");
    fp_message_add(&texts[1], "%s", map->state == FP_LINK_WHOLE ? without_path(map).text : "");
    fp_message_add(&texts[3], "%s", note != NULL ? note : "");
    text_box(program, area, texts, inks, COUNT_OF(texts), 1);
    cut_top(area, ROW_GAP);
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
    const char *property = legend_options(ed)->wall_property;
    char typed[NAME_SIZE];
    if (ed->imported.import->format == FP_IMPORT_TILED &&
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
    const rect row = cut_row(area);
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
    run_options(program, &rest);
    if (editor_route(program->ed) != NULL) {
        run_route_list(program, &rest, 3);
    }
    run_brush(program, &rest);
    run_layer_list(program, &rest);
    ui_scroll_end(&program->gui, "map tab", area, rest);
}
