#include "svg.h"

#include <math.h>
#include <stdlib.h>

static long tenths(double pixels) {
    const double farthest = 1e7;
    return lround(fmax(-farthest, fmin(pixels, farthest)) * 10);
}

static svg_point point_of(vertex at) {
    return (svg_point){tenths(at.x), tenths(at.y)};
}

/* Whole numbers alone go through printf, so the locale's decimal comma cannot get in. */
static void put_number(FILE *out, const char *before, long value) {
    fprintf(out, "%s%s%ld", before, value < 0 ? "-" : "", labs(value) / 10);
    if (value % 10 != 0) {
        fprintf(out, ".%ld", labs(value) % 10);
    }
}

static void put_point(FILE *out, const char *command, long x, long y) {
    put_number(out, command, x);
    put_number(out, " ", y);
}

static void put_fill(FILE *out, rgb color, uint32_t alpha) {
    fprintf(out, " fill=\"#%06x\"", (unsigned)color);
    if (alpha < OPAQUE) {
        fprintf(out, " fill-opacity=\".%02u\"", (unsigned)(alpha * 100 / OPAQUE));
    }
}

static void put_box(FILE *out, const char *element, rect area) {
    fprintf(out, "<%s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", element, area.x, area.y,
            area.w, area.h);
}

static void put_text(FILE *out, const char *text, size_t length) {
    for (size_t at = 0; at < length;) {
        const size_t start = at;
        const uint32_t code = utf8_decode(text, length, &at);
        if (code == '<' || code == '>' || code == '&') {
            fputs(code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;", out);
        } else if (code < ' ') {
            fputc(' ', out);
        } else if (code == NOT_UTF8 || code == 0xFFFE || code == 0xFFFF) {
            fputs("&#xFFFD;", out);
        } else {
            fwrite(text + start, 1, at - start, out);
        }
    }
}

static void end_path(svg *file) {
    if (file->in_path) {
        fputs("\"/>\n", file->out);
        file->in_path = false;
    }
}

static void end_group(svg *file) {
    end_path(file);
    if (!rect_is_empty(file->clip)) {
        fputs("</g>\n", file->out);
    }
}

static svg *enter_clip(const surface *target) {
    svg *file = target->vector;
    if (memcmp(&file->clip, &target->clip, sizeof file->clip) != 0) {
        end_group(file);
        file->clip = target->clip;
        fprintf(file->out, "<clipPath id=\"clip%u\">", ++file->clip_count);
        put_box(file->out, "rect", file->clip);
        fprintf(file->out, "/></clipPath>\n<g clip-path=\"url(#clip%u)\">\n", file->clip_count);
    }
    return file;
}

static FILE *begin_element(const surface *target) {
    end_path(enter_clip(target));
    return target->vector->out;
}

/* True if the path that is open goes on. XML readers refuse an attribute of many megabytes, so a
 * path also ends after a number of shapes. */
static bool continue_path(svg *file, svg_paint paint) {
    const unsigned most_shapes = 1000;
    if (file->in_path && file->paint.color == paint.color && file->paint.alpha == paint.alpha &&
        file->paint.width == paint.width && ++file->shape_count < most_shapes) {
        return true;
    }
    end_path(file);
    fputs("<path", file->out);
    if (paint.width > 0) {
        fprintf(file->out, " fill=\"none\" stroke=\"#%06x\"", (unsigned)paint.color);
        put_number(file->out, " stroke-width=\"", paint.width);
        fputc('"', file->out);
    } else {
        put_fill(file->out, paint.color, paint.alpha);
    }
    fputs(" d=\"", file->out);
    file->in_path = true;
    file->paint = paint;
    file->shape_count = 0;
    return false;
}

static void move_pen(svg *file, svg_point to) {
    put_point(file->out, "M", to.x, to.y);
    file->pen = to;
}

static void draw_to(svg *file, svg_point to) {
    put_point(file->out, "l", to.x - file->pen.x, to.y - file->pen.y);
    file->pen = to;
}

surface svg_begin(svg *file, FILE *out, const char *opening, int width, int height,
                  const char *title) {
    *file = (svg){.out = out};
    fprintf(out,
            "%s width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" xml:space=\"preserve\"\n"
            " font-family=\"Inter, Helvetica, Arial, sans-serif\""
            " stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
            opening, width, height, width, height);
    put_text(out, title, strlen(title));
    fputs("</title>\n", out);
    return (surface){
        .width = width, .height = height, .clip = {0, 0, width, height}, .vector = file};
}

bool svg_end(svg *file) {
    end_group(file);
    fputs("</svg>\n", file->out);
    return ferror(file->out) == 0;
}

void svg_png(const surface *target, rect area, const uint8_t *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    FILE *out = begin_element(target);
    put_box(out, "image", area);
    fputs(" xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png;base64,", out);
    for (size_t at = 0; at < count; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < count ? bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            fputc(at + i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=', out);
        }
    }
    fputs("\"/>\n", out);
}

void svg_rect(const surface *target, rect area, int radius, rgb color, uint32_t alpha) {
    if (rect_is_empty(rect_overlap(area, target->clip)) || alpha == 0) {
        return;
    }
    if (radius == 0) {
        continue_path(enter_clip(target), (svg_paint){color, alpha, 0});
        fprintf(target->vector->out, "M%d %dh%dv%dh-%dz", area.x, area.y, area.w, area.h, area.w);
        return;
    }
    FILE *out = begin_element(target);
    put_box(out, "rect", area);
    fprintf(out, " rx=\"%d\"", radius);
    put_fill(out, color, alpha);
    fputs("/>\n", out);
}

void svg_disc(const surface *target, vertex centre, double radius, rgb color, uint32_t alpha) {
    FILE *out = begin_element(target);
    put_number(out, "<circle cx=\"", tenths(centre.x));
    put_number(out, "\" cy=\"", tenths(centre.y));
    put_number(out, "\" r=\"", tenths(fmax(radius, 0)));
    fputc('"', out);
    put_fill(out, color, alpha);
    fputs("/>\n", out);
}

void svg_polygon(const surface *target, const vertex *corners, size_t count, rgb color,
                 uint32_t alpha) {
    svg *file = enter_clip(target);
    continue_path(file, (svg_paint){color, alpha, 0});
    move_pen(file, point_of(corners[0]));
    for (size_t i = 1; i < count; i++) {
        draw_to(file, point_of(corners[i]));
    }
    fputc('z', file->out);
}

void svg_line(const surface *target, vertex from, vertex to, double width, rgb color) {
    if (rect_is_empty(target->clip)) {
        return;
    }
    svg *file = enter_clip(target);
    const svg_point start = point_of(from);
    if (!continue_path(file, (svg_paint){color, OPAQUE, tenths(fmax(width, 0.1))}) ||
        start.x != file->pen.x || start.y != file->pen.y) {
        move_pen(file, start);
    }
    draw_to(file, point_of(to));
}

/* The reader may lack our font. A number then stays centred, and other text keeps its width. */
void svg_text(const surface *target, lettering style, rect box, const char *text, size_t length,
              rgb color) {
    if (rect_is_empty(rect_overlap(box, target->clip))) {
        return;
    }
    const bool centred = length == 1 || (length <= 12 && text[0] >= '0' && text[0] <= '9');
    FILE *out = begin_element(target);
    put_number(out, "<text x=\"", tenths(box.x + (centred ? box.w / 2.0 : 0)));
    fprintf(out, "\" y=\"%d\" font-size=\"%d\"%s%s", box.y + box.h, style.size,
            style.bold ? " font-weight=\"600\"" : "",
            style.icons ? " font-family=\"Material Icons\"" : "");
    if (centred) {
        fputs(" text-anchor=\"middle\"", out);
    } else {
        fprintf(out, " textLength=\"%d\"", box.w);
    }
    put_fill(out, color, OPAQUE);
    fputc('>', out);
    put_text(out, text, length);
    fputs("</text>\n", out);
}
