#include "export/picture_legend.h"

#include "analysis/overlays/overlays.h"
#include "base/wording.h"
#include "canvas/legend.h"

#include <level/message.h>

enum { MARGIN = 10, PADDING = 4, ROW = 22, SWATCH = 14, GAP = 12, WIDEST_KEY = 320 };

static int run_terrain(picture_job *job, rect area) {
    ui *gui = &job->gui;
    rect row = {0};
    int height = 0;
    for (size_t i = 0; i < job->terrain.count; i++) {
        const key_entry *entry = &job->terrain.entries[i];
        fp_message label = {""};
        fp_message_add(&label, "%.80s: %s", entry->name, key_cost_text(entry).text);
        const int width = lesser(SWATCH + 7 + ui_text_width(gui, TEXT_SMALL, label.text),
                                 lesser(area.w, WIDEST_KEY));
        if (width > row.w) {
            row = (rect){area.x, area.y + height, area.w, ROW};
            height += ROW;
        }
        rect key = cut_left(&row, width + GAP);
        const rect swatch = inset(cut_left(&key, SWATCH), 0, (ROW - SWATCH) / 2);
        ui_box(gui, inset(swatch, -1, -1), gui->colors.dim);
        ui_box(gui, swatch,
               kind_color(app_theme(job->program), job->program->ed->doc.level, entry->kind));
        cut_left(&key, 6);
        ui_text(gui, key, TEXT_SMALL, ALIGN_LEFT, gui->colors.text, label.text);
    }
    return height;
}

static int run_marks(picture_job *job, layer_set layers, const playback *play,
                     const color_source *source, rect area) {
    const editor *ed = job->program->ed;
    /* While any of the compared searches goes on, its marks need their keys. */
    size_t longest = 0;
    for (size_t pane = 1; pane < ed->pane_count; pane++) {
        longest = editor_recording(ed, pane)->steps > editor_recording(ed, longest)->steps
                      ? pane
                      : longest;
    }
    return draw_legend(&job->gui, app_theme(job->program), ed, moment_at(ed, play, longest), layers,
                       source, area);
}

int picture_legend_height(picture_job *job, layer_set layers, int width) {
    const editor *ed = job->program->ed;
    const rect area = {0, 0, width - 2 * MARGIN, 0};
    const color_source source = {.shading = overlay_at(ed->overlay)};
    const int marks =
        job->options->kind == PICTURE_ANIMATION
            ? greater(run_marks(job, layers, &(playback){.step = 0}, &source, area),
                      run_marks(job, layers, &(playback){.at_end = true}, &source, area))
            : run_marks(job, layers, &job->moment, &source, area);
    return run_terrain(job, area) + marks + 2 * PADDING;
}

void draw_picture_legend(picture_job *job, layer_set layers, const playback *play, rect area) {
    area = inset(area, MARGIN, PADDING);
    cut_top(&area, run_terrain(job, area));
    run_marks(job, layers, play, &job->caches[job->program->ed->active_pane].source, area);
}
