#include "export/worksheet/worksheet.h"

#include "export/worksheet/instructions.h"

#include <level/message.h>

#include <math.h>

enum { MOST_SIDE = 64 }; /* in cells */

/* In points, of which a printed page is about this wide. */
enum {
    UPRIGHT_PAGE = 740,
    WIDE_PAGE = 1000,
    MARGIN = 20,
    KEY_ROW = 40,
    KEY_COLUMN = 170,
    LARGEST_CELL = 96
};

/* In pixels; twice that for a unit that turns, whose cells hold a line for each heading. */
enum { USUAL_CELL = 110, LEAST_CELL = 40 };

static void fill_in(sheet *page, const picture_job *job) {
    const editor *ed = job->program->ed;
    const picture_options *options = job->options;
    page->level = ed->doc.level;
    page->recording = editor_recording(ed, ed->active_pane);
    page->unit = pane_unit(ed, ed->active_pane);
    page->cut_short =
        options->has_last_step && (uint32_t)options->last_step < page->recording->steps;
    page->steps = page->cut_short ? (uint32_t)options->last_step : page->recording->steps;
    page->has_answers = options->kind == PICTURE_ANSWER;
    page->key = &job->terrain;
}

static int page_width(const fp_map *map) {
    const point extent = sheet_map_extent(map);
    return extent.x > extent.y * 1.8 ? WIDE_PAGE : UPRIGHT_PAGE;
}

/* In points. A tall map is made narrower, to stay on one page. */
static double cell_size(const fp_map *map) {
    const point extent = sheet_map_extent(map);
    return fmin(LARGEST_CELL,
                fmin((page_width(map) - 2 * MARGIN) / extent.x, UPRIGHT_PAGE / extent.y));
}

static void draw_heading(ui *gui, const picture_job *job, const sheet *page, rect row) {
    fp_message title = {""};
    fp_message_add(&title, "%s%s", page->has_answers ? "Answer: " : "",
                   picture_title(job->program->ed));
    if (!page->has_answers) {
        rect name = cut_right(&row, 240);
        ui_text(gui, cut_left(&name, 52), TEXT_BODY, ALIGN_CENTRE, INK, "Name");
        ui_fill(gui, (rect){name.x, name.y + name.h - 8, name.w, 1}, INK);
    }
    ui_text(gui, row, TEXT_TITLE, ALIGN_LEFT, INK, title.text);
}

static void draw_key(ui *gui, const sheet *page, rect *area) {
    const size_t columns = (size_t)(area->w / KEY_COLUMN);
    rect row = {0};
    for (size_t i = 0; i < page->key->count; i++) {
        const key_entry *entry = &page->key->entries[i];
        row = i % columns == 0 ? cut_top(area, KEY_ROW) : row;
        rect place = column_of(row, i % columns, columns);
        draw_key_swatch(gui, page, cut_left(&place, KEY_ROW), entry);
        place = inset(place, 6, 3);
        ui_text(gui, cut_top(&place, place.h / 2), TEXT_BOLD, ALIGN_LEFT, INK, entry->name);
        ui_text(gui, place, TEXT_BODY, ALIGN_LEFT, INK, key_cost_text(entry).text);
    }
}

static void draw_paragraph(ui *gui, rect *area, const char *text) {
    ui_paragraph(gui, area, TEXT_BODY, INK, text);
    cut_top(area, 5);
}

/* Returns the height that the page took. */
static int run_page(picture_job *job, const sheet *page, int left) {
    ui *gui = &job->gui;
    const fp_map *map = page->level->map;
    const point extent = sheet_map_extent(map);
    const int width = (int)ceil(extent.x * cell_size(map));
    rect area = {left + MARGIN, MARGIN, page_width(map) - 2 * MARGIN, INT16_MAX};
    draw_heading(gui, job, page, cut_top(&area, 32));
    draw_paragraph(gui, &area, sheet_task(page).text);
    draw_paragraph(gui, &area, sheet_rules(page).text);
    for (size_t link = 0; link < page->level->link_count;) {
        draw_paragraph(gui, &area, sheet_links(page, &link).text);
    }
    draw_paragraph(gui, &area, sheet_order(page).text);
    draw_paragraph(gui, &area, sheet_notation(page).text);
    const rect row = cut_top(&area, (int)ceil(extent.y * cell_size(map)) + 12);
    if (surface_draws(&gui->target)) {
        draw_sheet_map(gui, page, (rect){row.x + (row.w - width) / 2, row.y, width, row.h});
    }
    draw_key(gui, page, &area);
    return area.y + MARGIN;
}

static bool can_be_made(const picture_job *job, fp_message *message) {
    const editor *ed = job->program->ed;
    const fp_map *map = ed->doc.level->map;
    if (fp_map_width(map) > MOST_SIDE || fp_map_height(map) > MOST_SIDE) {
        return fp_fail(message, "a worksheet has at most %d by %d cells, and this map has %d by %d",
                       MOST_SIDE, MOST_SIDE, fp_map_width(map), fp_map_height(map));
    }
    if (editor_route(ed) == NULL) {
        return fp_fail(message, "a worksheet needs a start and a goal");
    }
    const search_recording *recording = editor_recording(ed, ed->active_pane);
    if (recording->error != FP_OK) {
        return fp_fail(message, "%s", fp_error_text(recording->error));
    }
    return recording_is_whole(recording) || fp_fail(message, "the search has not ended yet");
}

bool worksheet_lay_out(picture_job *job, fp_message *message) {
    if (!can_be_made(job, message)) {
        return false;
    }
    const picture_options *options = job->options;
    sheet page;
    fill_in(&page, job);
    const int width = page_width(page.level->map);
    const double cell = cell_size(page.level->map) / (page.recording->planes > 1 ? 2 : 1);
    const double least = fmax(0.7, LEAST_CELL / cell);
    /* Lines break a little differently at each scale, so the scale is chosen with some to spare. */
    picture_begin(job, &(surface){0}, 2);
    const int tallest = run_page(job, &page, 0) + 2 * LINE_HEIGHT;
    const double most =
        fmin((double)(options->width > 0 ? options->width : MOST_PICTURE_SIDE) / width,
             (double)(options->height > 0 ? options->height : MOST_PICTURE_SIDE) / tallest);
    const double scale =
        options->width > 0 || options->height > 0 ? most : fmin(most, fmax(2.5, USUAL_CELL / cell));
    if (scale < least) {
        return fp_fail(message, "this sheet's numbers need at least %dx%d pixels",
                       (int)ceil(width * least), (int)ceil(tallest * least));
    }
    picture_begin(job, &(surface){0}, scale);
    const bool exact = options->width > 0 && options->height > 0 && !options->crops;
    job->layout = (picture_layout){
        .width = exact ? options->width : (int)lround(width * scale),
        .height = exact ? options->height : (int)(lesser(run_page(job, &page, 0), tallest) * scale),
        .scale = scale};
    return true;
}

void worksheet_draw(picture_job *job) {
    ui *gui = &job->gui;
    sheet page;
    fill_in(&page, job);
    picture_begin(job, &job->canvas, job->layout.scale);
    ui_fill(gui, gui->window, PAPER);
    run_page(job, &page, (gui->window.w - page_width(page.level->map)) / 2);
}
