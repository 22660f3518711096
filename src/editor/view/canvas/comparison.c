#include "canvas/comparison.h"

#include "group_report.h"
#include "search/narration.h"
#include "update/update.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void draw_caption(ui *gui, const editor *ed, const playback *play, size_t pane, rect area,
                  bool marked) {
    fp_message outcome =
        ed->request.together ? group_outcome(ed, play) : search_outcome(moment_at(ed, play, pane));
    ui_fill(gui, area, gui->colors.control);
    if (marked) {
        ui_fill(gui, (rect){area.x, area.y + area.h - 2, area.w, 2}, gui->colors.accent);
    }
    area = inset(area, 10, 0);
    const fp_message title = search_title(ed, pane);
    /* A narrow pane leaves out the number of steps, which the panel also shows. */
    if (ui_text_width(gui, TEXT_BOLD, title.text) + ui_text_width(gui, TEXT_BODY, outcome.text) +
            10 >
        area.w) {
        outcome.text[strcspn(outcome.text, ",")] = '\0';
    }
    const int width = lesser(ui_text_width(gui, TEXT_BODY, outcome.text) + 10, area.w * 2 / 3);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_RIGHT, gui->colors.text, outcome.text);
    ui_text(gui, area, TEXT_BOLD, ALIGN_LEFT, gui->colors.text, title.text);
}

enum { TABLE_ROW = 19, TABLE_MARGIN = 5, COLUMNS = 4, WIDEST_TABLE = 720, NARROWEST_COLUMN = 230 };

rect pane_area(rect area, size_t pane, size_t count) {
    if (count <= 2) {
        return column_of(area, pane, count);
    }
    const rect top = cut_top(&area, (area.h - ROW_GAP) / 2);
    cut_top(&area, ROW_GAP);
    return column_of(pane < 2 ? top : area, pane % 2, 2);
}

/* Roughly: the caption and the rulers take some of the pane. */
static double cell_room(rect pane, const fp_map *map) {
    const point extent = map_extent(map);
    return fmin((pane.w - 30) / extent.x, (pane.h - CAPTION_HEIGHT - 30) / extent.y);
}

rect roomiest_pane_area(rect area, size_t pane, size_t count, const fp_map *map) {
    const rect column = column_of(area, 0, count);
    const int pitch = (area.h + ROW_GAP) / (int)count;
    const rect row = {area.x, area.y, area.w, pitch - ROW_GAP};
    const double usual = cell_room(pane_area(area, 0, count), map);
    if (area.h > area.w && cell_room(row, map) > fmax(usual, cell_room(column, map))) {
        return rect_moved(row, 0, (int)pane * pitch);
    }
    return column.w >= NARROWEST_COLUMN && cell_room(column, map) > usual
               ? column_of(area, pane, count)
               : pane_area(area, pane, count);
}

int comparison_height(const editor *ed) {
    return ed->pane_count > 1 ? ((int)ed->pane_count + 1) * TABLE_ROW + 2 * TABLE_MARGIN : 0;
}

static short_text time_text(double seconds) {
    short_text made = {"–"};
    if (seconds > 0) {
        const double shown = seconds * (seconds < 1e-3 ? 1e6 : 1e3);
        snprintf(made.text, sizeof made.text, "%.*f %s", shown < 10, shown,
                 seconds < 1e-3 ? "µs" : "ms");
    }
    return made;
}

static void draw_row(ui *gui, rect row, const char *name, const short_text values[COLUMNS],
                     text_style style, rgb ink, rgb cheapest_ink) {
    const int width = clamped(row.w / 7, 62, 96);
    for (size_t i = COLUMNS; i-- > 0;) {
        ui_text(gui, cut_right(&row, width), style, ALIGN_RIGHT, i == 1 ? cheapest_ink : ink,
                values[i].text);
    }
    ui_text(gui, row, style, ALIGN_LEFT, ink, name);
}

static bool any_pane_slides(const editor *ed) {
    bool found = false;
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        found |= editor_recording(ed, pane)->slides;
    }
    return found;
}

/* Of the line that the pane draws. */
static short_text length_text(const editor *ed, const search_recording *recording) {
    const bool straight = recording->slides || has_layer(editor_layers(ed), LAYER_SMOOTH);
    return recording->status != FP_STATUS_FOUND
               ? (short_text){"–"}
               : cost_text(straight ? recording->smoothed.length : recording->length);
}

/* Theta* is after a short line, so beside it lengths are compared. */
void draw_comparison(ui *gui, const editor *ed, rect area) {
    const bool lengths = any_pane_slides(ed);
    const short_text titles[COLUMNS] = {
        {"Cost"}, lengths ? (short_text){"Length"} : (short_text){"Cheapest"}, {"Steps"}, {"Time"}};
    if (ed->pane_count == 1) {
        return;
    }
    ui_fill(gui, area, gui->colors.panel);
    area = inset(area, area.w < 400 ? 0 : greater(12, (area.w - WIDEST_TABLE) / 2), TABLE_MARGIN);
    ui_tip(gui, area,
           "Steps are the cells that each search closes. A time is shown once repeated runs of the "
           "whole search agree on it. It leaves out the time to prepare. Greedy and weighted "
           "searches take longer for each step, to keep their list in order.");
    draw_row(gui, cut_top(&area, TABLE_ROW), "Search", titles, TEXT_SMALL, gui->colors.dim,
             gui->colors.dim);
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        const verdict *judged = &ed->analysis.verdicts[pane];
        const bool costlier = judged->best_path.count > 0;
        short_text values[COLUMNS] = {{"–"}, {"–"}, {"–"}, time_text(ed->analysis.seconds[pane])};
        if (judged->ready) {
            values[0] = judged->status == FP_STATUS_FOUND ? cost_text(judged->cost)
                                                          : (short_text){"no path"};
            /* The verdict comes from an unprepared search, whose number of steps differs. */
            values[2] =
                cost_text(ed->request.preparations[pane] != 0 ? editor_recording(ed, pane)->steps
                                                              : (double)judged->expanded);
        }
        if (lengths) {
            values[1] = length_text(ed, editor_recording(ed, pane));
        } else if (judged->ready && judged->status == FP_STATUS_FOUND) {
            values[1] = costlier ? (short_text){"no"} : (short_text){"yes"};
        }
        draw_row(gui, cut_top(&area, TABLE_ROW), search_title(ed, pane).text, values, TEXT_BODY,
                 gui->colors.text, costlier && !lengths ? gui->colors.bad : gui->colors.text);
    }
}
