#include "fonts.h"

#include "rasterizer.h"
#include "svg.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static bool continues_a_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

uint32_t utf8_decode(const char *text, size_t length, size_t *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)text[(*at)++];
    if (first < 0x80) {
        return first;
    }
    const int following = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    uint32_t code = first & 0x3FU >> following;
    for (int i = 0; i < following; i++) {
        if (first < 0xC0 || first > 0xF4 || *at == length || !continues_a_character(text[*at])) {
            return NOT_UTF8;
        }
        code = code << 6 | ((uint8_t)text[(*at)++] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[following] || code > NOT_UTF8 || surrogate ? NOT_UTF8 : code;
}

size_t next_character(const char *text, size_t at) {
    at += text[at] != '\0';
    while (continues_a_character(text[at])) {
        at++;
    }
    return at;
}

size_t previous_character(const char *text, size_t at) {
    while (at > 0 && continues_a_character(text[--at])) {
    }
    return at;
}

/* The cache is set-associative: a key may be in any of the WAYS slots that its hash picks, and
 * replaces the one that was used longest ago. */
enum { CACHE_SLOTS = 4096, WAYS = 8, MOST_CACHED_PIXELS = 8 << 20 };

/* In bytes. It bounds the size of an image, and leaves undrawn what is scrolled out of a field. */
enum { LONGEST_PIECE = 256 };

/* In place of a colour, for an entry that holds a width and no image. */
enum { WIDTH_ONLY = 1 << 24 };

typedef struct cached_text {
    char *text;
    size_t length; /* 0 if the slot is free */
    uint64_t look; /* the lettering and the colour */
    uint64_t last_use;
    int width;
    text_image image;
} cached_text;

struct fonts {
    rasterizer *source;
    cached_text slots[CACHE_SLOTS];
    uint64_t uses;
    size_t pixel_count;
};

fonts *fonts_create(const char **problem) {
    fonts *library = calloc(1, sizeof *library);
    if (library == NULL) {
        *problem = "out of memory";
        return NULL;
    }
    library->source = rasterizer_create(problem);
    if (library->source == NULL) {
        fonts_destroy(library);
        return NULL;
    }
    return library;
}

static size_t pixels_in(const text_image *image) {
    return (size_t)image->box.w * (size_t)image->box.h;
}

static void evict(fonts *library, cached_text *slot) {
    library->pixel_count -= pixels_in(&slot->image);
    free(slot->text);
    free(slot->image.pixels);
    *slot = (cached_text){0};
}

static void evict_all(fonts *library) {
    for (size_t i = 0; i < CACHE_SLOTS; i++) {
        evict(library, &library->slots[i]);
    }
}

void fonts_destroy(fonts *library) {
    if (library == NULL) {
        return;
    }
    evict_all(library);
    rasterizer_destroy(library->source);
    free(library);
}

/* Control characters become spaces, and bytes that are not UTF-8 become U+FFFD. */
static void make_printable(const char *text, size_t length, char *printable) {
    for (size_t at = 0; at < length;) {
        const size_t start = at;
        const uint32_t code = utf8_decode(text, length, &at);
        const char *bytes = code == NOT_UTF8 ? "\uFFFD" : code < ' ' ? " " : text + start;
        const size_t count = code == NOT_UTF8 ? 3 : at - start;
        memcpy(printable, bytes, count);
        printable += count;
    }
    *printable = '\0';
}

/* The smallest box, within the image's own, that holds every pixel that is not transparent. */
static rect ink_bounds(const text_image *image) {
    const rect box = image->box;
    int left = box.w;
    int right = 0;
    int top = box.h;
    int bottom = 0;
    for (int y = 0; y < box.h; y++) {
        const uint32_t *row = &image->pixels[(ptrdiff_t)y * box.w];
        int first = 0;
        while (first < box.w && row[first] == 0) {
            first++;
        }
        if (first < box.w) {
            int end = box.w;
            while (row[end - 1] == 0) {
                end--;
            }
            left = first < left ? first : left;
            right = end > right ? end : right;
            top = y < top ? y : top;
            bottom = y + 1;
        }
    }
    return bottom > 0 ? (rect){left, top, right - left, bottom - top} : (rect){0};
}

/* Where the ink of a line may lie, from the left end of its baseline. */
static rect ink_limits(lettering style, int width) {
    const int margin = style.size / 2 + 1;
    return (rect){-margin, -style.size - margin, width + 2 * margin, style.size + 2 * margin};
}

/* Cropped to its ink. Empty if there is none, or if memory runs out. */
static text_image render(fonts *library, lettering style, const char *text, int width, rgb color) {
    text_image whole = {.box = ink_limits(style, width)};
    whole.pixels = calloc(pixels_in(&whole), sizeof *whole.pixels);
    if (whole.pixels == NULL) {
        return (text_image){0};
    }
    rasterizer_draw(library->source, style, text, color, &whole);
    const rect ink = ink_bounds(&whole);
    const int stride = (ink.w + MASK_STRIDE - 1) / MASK_STRIDE * MASK_STRIDE;
    text_image cropped = {.box = {whole.box.x + ink.x, whole.box.y + ink.y, stride, ink.h}};
    const size_t count = pixels_in(&cropped);
    cropped.pixels = count > 0 ? calloc(count, sizeof *cropped.pixels) : NULL;
    for (int y = 0; cropped.pixels != NULL && y < ink.h; y++) {
        memcpy(&cropped.pixels[(ptrdiff_t)y * stride],
               &whole.pixels[(ptrdiff_t)(ink.y + y) * whole.box.w + ink.x],
               (size_t)ink.w * sizeof *whole.pixels);
    }
    free(whole.pixels);
    return cropped.pixels != NULL ? cropped : (text_image){0};
}

/* Fills the slot, of those that the key may be in, that was used longest ago. */
static cached_text *add_entry(fonts *library, cached_text *ways, lettering style, const char *text,
                              size_t length, rgb color, int width) {
    cached_text *slot = ways;
    for (size_t i = 1; i < WAYS; i++) {
        slot = ways[i].last_use < slot->last_use ? &ways[i] : slot;
    }
    evict(library, slot);
    if (library->pixel_count > MOST_CACHED_PIXELS) {
        evict_all(library);
    }
    char printable[3 * LONGEST_PIECE + 1];
    make_printable(text, length, printable);
    if (color == WIDTH_ONLY) {
        slot->width = rasterizer_width(library->source, style, printable);
    } else {
        slot->image = render(library, style, printable, width, color);
        library->pixel_count += pixels_in(&slot->image);
    }
    slot->text = malloc(length);
    if (slot->text != NULL) {
        memcpy(slot->text, text, length);
        slot->length = length;
    }
    return slot;
}

/* The entry for a piece in a colour, given its `width`; or with WIDTH_ONLY, the entry that says its
 * width. It lasts until the next call. */
static inline const cached_text *look_up(fonts *library, lettering style, const char *text,
                                         size_t length, rgb color, int width) {
    const uint64_t look = (uint64_t)style.size << 32 | color << 2 | (style.icons ? 2U : style.bold);
    uint64_t hash = look * 0x9E3779B97F4A7C15U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (uint8_t)text[i]) * 0x9E3779B97F4A7C15U;
    }
    cached_text *ways = &library->slots[(hash >> 40) % (CACHE_SLOTS / WAYS) * WAYS];
    cached_text *slot = ways;
    while (slot < ways + WAYS &&
           (slot->look != look || slot->length != length || slot->text[0] != text[0] ||
            (length > 1 && memcmp(slot->text, text, length) != 0))) {
        slot++;
    }
    if (slot == ways + WAYS) {
        slot = add_entry(library, ways, style, text, length, color, width);
        slot->look = look;
    }
    slot->last_use = ++library->uses;
    return slot;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* The length of the first piece of a line. Pieces are shaped and cached separately.
 *
 * Each digit is a piece. A frame can hold thousands of new numbers, and shaping them all would take
 * several times as long as the rest of the frame. After Hebrew or Arabic the line stays whole,
 * since its pieces would not run from left to right. */
static size_t piece_length(const char *text, size_t length) {
    if (is_digit(text[0])) {
        return 1;
    }
    const size_t most = length < LONGEST_PIECE ? length : LONGEST_PIECE;
    bool right_to_left = false;
    size_t after_space = 0;
    for (size_t at = 0; at < most; at++) {
        if (is_digit(text[at]) && !right_to_left) {
            return at;
        }
        right_to_left |= (uint8_t)text[at] >= 0xD6 && (uint8_t)text[at] <= 0xDF;
        after_space = text[at] == ' ' ? at + 1 : after_space;
    }
    if (most == length) {
        return length;
    }
    const size_t end = after_space > 0 ? after_space : previous_character(text, most + 1);
    return end > 0 ? end : most;
}

/* Returns the width. With no `target` it only measures. */
static int draw_pieces(fonts *library, const surface *target, lettering style, int x, int baseline,
                       const char *text, size_t length, rgb color) {
    int advance = 0;
    for (size_t at = 0, count = 0; at < length && style.size > 0; at += count) {
        count = piece_length(text + at, length - at);
        const int width = look_up(library, style, text + at, count, WIDTH_ONLY, 0)->width;
        if (target != NULL &&
            rects_meet(rect_moved(ink_limits(style, width), x + advance, baseline), target->clip)) {
            const text_image *image =
                &look_up(library, style, text + at, count, color, width)->image;
            surface_image(target, image->pixels, rect_moved(image->box, x + advance, baseline));
        }
        advance += width;
    }
    return advance;
}

int text_width(fonts *library, lettering style, const char *text, size_t length) {
    return draw_pieces(library, NULL, style, 0, 0, text, length, 0);
}

int text_draw(fonts *library, const surface *target, lettering style, int x, double middle,
              const char *text, size_t length, rgb color) {
    /* An icon's square stands on the baseline. */
    const double height = style.icons ? 1 : 0.73;
    const int baseline = (int)floor(middle + style.size * height / 2 + 0.5);
    const int width = draw_pieces(library, target->pixels != NULL ? target : NULL, style, x,
                                  baseline, text, length, color & 0xFFFFFF);
    if (target->vector != NULL) {
        svg_text(target, style, (rect){x, baseline - style.size, width, style.size}, text, length,
                 color);
    }
    return x + width;
}

/* Narrows the range between a prefix that fits and one that does not. Each new prefix has to be
 * shaped, so the first few guesses interpolate between the two widths, which is nearly always
 * enough. The rest bisect. */
size_t text_fitting(fonts *library, lettering style, const char *text, size_t length, int width) {
    size_t low = 0;
    size_t high = length;
    int low_width = 0;
    int high_width = text_width(library, style, text, length);
    if (width < 0 || high_width <= width) {
        return width < 0 ? 0 : length;
    }
    for (int guesses = 0;; guesses++) {
        size_t least = low;
        utf8_decode(text, high, &least);
        if (least == high) {
            return low;
        }
        const double share =
            guesses < 4 ? (width - low_width + 0.5) / (high_width - low_width) : 0.5;
        size_t middle = previous_character(text, low + (size_t)(share * (double)(high - low)) + 1);
        middle = middle > least ? middle : least;
        const int middle_width = text_width(library, style, text, middle);
        if (middle_width <= width) {
            low = middle;
            low_width = middle_width;
        } else {
            high = middle;
            high_width = middle_width;
        }
    }
}

static bool runs_right_to_left(uint32_t code) {
    const bool arabic_digit = (code >= 0x660 && code <= 0x669) || (code >= 0x6F0 && code <= 0x6F9);
    return code >= 0x590 && code <= 0x7FF && !arabic_digit;
}

text_span text_span_at(fonts *library, lettering style, const char *text, size_t from) {
    const size_t length = strlen(text);
    text_span span = {.from = from, .to = from};
    for (size_t at = from; at < length;) {
        const uint32_t code = utf8_decode(text, length, &at);
        span.right_to_left |= span.to == from && runs_right_to_left(code);
        if (runs_right_to_left(code) == span.right_to_left) {
            span.to = at;
        } else if (code >= 0x80 || isalnum((int)code)) {
            break; /* but spaces and punctuation may stand between right-to-left words */
        }
    }
    span.left = text_width(library, style, text, from);
    span.right = text_width(library, style, text, span.to);
    return span;
}
