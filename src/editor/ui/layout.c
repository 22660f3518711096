#include "layout.h"

rect cut_top(rect *area, int height) {
    area->y += height;
    area->h -= height;
    return (rect){area->x, area->y - height, area->w, height};
}

rect cut_bottom(rect *area, int height) {
    area->h -= height;
    return (rect){area->x, area->y + area->h, area->w, height};
}

rect cut_left(rect *area, int width) {
    area->x += width;
    area->w -= width;
    return (rect){area->x - width, area->y, width, area->h};
}

rect cut_right(rect *area, int width) {
    area->w -= width;
    return (rect){area->x + area->w, area->y, width, area->h};
}

rect cut_row(rect *area) {
    const rect row = cut_top(area, ROW_HEIGHT);
    cut_top(area, ROW_GAP);
    return row;
}

rect inset(rect area, int across, int down) {
    return (rect){area.x + across, area.y + down, area.w - 2 * across, area.h - 2 * down};
}

rect column_of(rect area, size_t index, size_t count) {
    const int left = (area.w + ROW_GAP) * (int)index / (int)count;
    const int right = (area.w + ROW_GAP) * ((int)index + 1) / (int)count;
    return (rect){area.x + left, area.y, right - left - ROW_GAP, area.h};
}

rect nth_row(rect content, int height, size_t index) {
    return (rect){content.x, content.y + (int)index * height, content.w, height};
}
