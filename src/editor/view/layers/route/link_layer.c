#include "layers/route/link_layer.h"

#include "edits/links.h"

#include <level/links.h>
#include <math.h>

/* From a cell's centre to the end of an arrow, as a share of its size. */
static const double end_gap = 0.3;

static bool is_selected(const scene *view, const fp_link *link) {
    return view->follows_pointer && link == editor_link(view->ed);
}

static bool is_to_blame(const scene *view, const fp_link *link) {
    const fp_explanation *why = explanation_shown(view);
    return why != NULL &&
           (why->cause == FP_CAUSE_ONE_WAY_LINK || why->cause == FP_CAUSE_OTHERS_LINK) &&
           why->link == (size_t)(link - view->unit.links);
}

rgb others_link_color(const theme *colors) {
    return mix(colors->floor, colors->ink, 130);
}

static rgb link_color(const scene *view, const fp_link *link) {
    return is_selected(view, link)               ? view->colors->window.accent
           : is_to_blame(view, link)             ? view->colors->goal
           : fp_link_is_for(link, view->unit.id) ? view->colors->link
                                                 : others_link_color(view->colors);
}

static bool may_show(const scene *view, const fp_link *link) {
    const cell_box box = box_between(link->from, link->to);
    const cell_box arch = {box.left - 2, box.top - 2, box.right + 2, box.bottom + 2};
    return !box_is_empty(box_overlap(arch, view->visible));
}

static void draw_link(const scene *view, const fp_link *link) {
    const double width = line_width(view, 0.06, 1.3) * (is_selected(view, link) ? 1.6 : 1);
    const double gap = view->projection.size * (end_gap + 0.1);
    if (has_room(view, 10)) {
        draw_arch(view->target, &view->projection, link->from, link->to,
                  (arch_style){0xFFFFFF, width + 2 * view->density, gap, false});
    }
    draw_arch(view->target, &view->projection, link->from, link->to,
              (arch_style){link_color(view, link), width, gap, false});
}

void draw_links(const scene *view) {
    for (size_t i = 0; i < view->unit.link_count; i++) {
        const fp_link *link = &view->unit.links[i];
        if (may_show(view, link) && !is_selected(view, link)) {
            draw_link(view, link);
        }
    }
}

/* The end at `to`: a head, or else a dot. */
static void draw_link_end(const scene *view, fp_cell from, fp_cell to, bool head, rgb color) {
    const grid_projection *projection = &view->projection;
    const double length =
        fmax(1, pixels_between(cell_centre(projection, from), cell_centre(projection, to)));
    const double size = fmin(fmax(projection->size * 0.32, 6 * view->scale), 18 * view->scale);
    const double share =
        1 - fmin(projection->size * (head ? end_gap : end_gap + 0.1) / length, 0.3);
    const point tip = arch_place(projection, from, to, share);
    const point behind = arch_place(projection, from, to, fmax(0, share - size / length));
    const double apart = pixels_between(behind, tip);
    if (!head || apart < 1e-6) {
        surface_disc(view->target, vertex_of(tip), size * 0.3 + view->density, 0xFFFFFF, OPAQUE);
        surface_disc(view->target, vertex_of(tip), size * 0.3, color, OPAQUE);
        return;
    }
    const vertex way = {(tip.x - behind.x) / apart, (tip.y - behind.y) / apart};
    const double rim = 2 * view->density;
    draw_arrow(view->target, (vertex){tip.x + way.x * rim, tip.y + way.y * rim}, way,
               size + rim * 1.3, 0xFFFFFF);
    draw_arrow(view->target, vertex_of(tip), way, size, color);
}

void draw_link_ends(const scene *view) {
    for (size_t i = 0; i < view->unit.link_count; i++) {
        const fp_link *link = &view->unit.links[i];
        if (!may_show(view, link)) {
            continue;
        }
        /* Over the path, which may take it. */
        if (is_selected(view, link)) {
            draw_link(view, link);
        }
        const rgb color = link_color(view, link);
        draw_link_end(view, link->to, link->from, link->two_way, color);
        draw_link_end(view, link->from, link->to, true, color);
        for (int end = 0; end < 2 && is_selected(view, link); end++) {
            outline_cell(view->target, &view->projection,
                         cell_centre(&view->projection, end ? link->to : link->from),
                         line_width(view, 0.07, 1.5), color);
        }
    }
}
