#include "reading.h"
#include "tiled/syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

static FILE *open_bytes(byte_buffer *bytes) {
    FILE *out = open_memstream(&bytes->bytes, &bytes->size);
    assert_non_null(out);
    return out;
}

byte_buffer formatted(const char *format, ...) {
    byte_buffer text;
    FILE *out = open_bytes(&text);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fclose(out);
    return text;
}

byte_buffer repeated(const char *before, const char *middle, size_t times, const char *after) {
    byte_buffer text;
    FILE *out = open_bytes(&text);
    fputs(before, out);
    for (size_t i = 0; i < times; i++) {
        fputs(middle, out);
    }
    fputs(after, out);
    fclose(out);
    return text;
}

static size_t deflated(uint8_t *raw, size_t size, int window_bits, uint8_t *out, size_t room) {
    z_stream zlib = {.avail_in = (uInt)size, .avail_out = (uInt)room};
    zlib.next_in = raw;
    zlib.next_out = out;
    assert_int_equal(deflateInit2(&zlib, 1, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    deflateEnd(&zlib);
    return zlib.total_out;
}

byte_buffer packed_ids(const uint32_t *ids, size_t count, const char *compression) {
    size_t size = 4 * count;
    const size_t room = 2 * size + 100;
    uint8_t *raw = test_malloc(size + 1);
    uint8_t *packed = test_malloc(room);
    for (size_t i = 0; i < size; i++) {
        raw[i] = (uint8_t)(ids[i / 4] >> 8 * (i % 4));
    }
    if (strcmp(compression, "zstd") == 0) {
        size = ZSTD_compress(packed, room, raw, size, 1);
    } else if (*compression) {
        size = deflated(raw, size, MAX_WBITS + (*compression == 'g' ? 16 : 0), packed, room);
    }
    byte_buffer text;
    FILE *out = open_bytes(&text);
    fp_base64_write(*compression ? packed : raw, size, out);
    fclose(out);
    test_free(raw);
    test_free(packed);
    return text;
}

byte_buffer exported(const fp_level *level, const char *path, fp_message *message) {
    byte_buffer text;
    assert_true(fp_format_write(fp_format_of(path), path, level, &text.bytes, &text.size, message));
    return text;
}

read_outcome read_bytes(const char *path, byte_buffer bytes, fp_load_options options) {
    read_outcome outcome = {0};
    const bool read = fp_level_load_memory(path, bytes.bytes, bytes.size, &options, &outcome.level,
                                           &outcome.message);
    free(bytes.bytes);
    assert_int_equal(read, outcome.level != NULL);
    return outcome;
}

read_outcome read_string(const char *path, const char *text, fp_load_options options) {
    return read_bytes(path, formatted("%s", text), options);
}

read_outcome read_tmx(const char *attributes, const char *body) {
    return read_bytes(DATA "map.tmx", formatted("<map %s>\n%s\n</map>", attributes, body),
                      (fp_load_options){0});
}

read_outcome read_file(const char *path, fp_load_options options) {
    read_outcome outcome = {0};
    fp_level_load(path, &options, &outcome.level, &outcome.message);
    return outcome;
}

static void assert_read(const read_outcome *outcome) {
    if (!outcome->level) {
        fail_msg("%s", outcome->message.text);
    }
}

void assert_rows(read_outcome outcome, const char *rows) {
    assert_read(&outcome);
    const fp_map *map = outcome.level->map;
    byte_buffer actual;
    FILE *out = open_bytes(&actual);
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        fprintf(out, "%s%.*s", y > 0 ? "/" : "", fp_map_width(map),
                (const char *)fp_map_cells(map) + (ptrdiff_t)y * fp_map_width(map));
    }
    fclose(out);
    assert_string_equal(actual.bytes, rows);
    free(actual.bytes);
    fp_level_destroy(outcome.level);
}

void assert_rows_unwarned(read_outcome outcome, const char *rows) {
    assert_string_equal(outcome.message.text, "");
    assert_rows(outcome, rows);
}

void assert_cost(read_outcome outcome, fp_cell cell, double cost) {
    assert_read(&outcome);
    const fp_map *map = outcome.level->map;
    const uint8_t kind = fp_map_cells(map)[cell.y * fp_map_width(map) + cell.x];
    const double actual = fp_level_unit_def(outcome.level, 0).costs[kind];
    if (actual != cost) {
        fail_msg("%d,%d costs %g, not %g", cell.x, cell.y, actual, cost);
    }
    fp_level_destroy(outcome.level);
}

void assert_route(read_outcome outcome, fp_cell start, fp_cell goal) {
    assert_read(&outcome);
    assert_int_equal(outcome.level->route_count, 1);
    const fp_route *route = outcome.level->routes;
    const fp_cell actual[] = {route->start.cell, route->goal};
    if (memcmp(actual, (fp_cell[]){start, goal}, sizeof actual) != 0) {
        fail_msg("%d,%d to %d,%d is not %d,%d to %d,%d", actual[0].x, actual[0].y, actual[1].x,
                 actual[1].y, start.x, start.y, goal.x, goal.y);
    }
    fp_level_destroy(outcome.level);
}

void assert_same_level(read_outcome outcome, const fp_level *expected) {
    assert_read(&outcome);
    const byte_buffer actual_file = exported(outcome.level, "a.json", &outcome.message);
    const byte_buffer expected_file = exported(expected, "a.json", &outcome.message);
    assert_string_equal(actual_file.bytes, expected_file.bytes);
    free(actual_file.bytes);
    free(expected_file.bytes);
    fp_level_destroy(outcome.level);
}

static void assert_says(const read_outcome *outcome, const char *words) {
    if (!strstr(outcome->message.text, words)) {
        fail_msg("\"%s\" does not say \"%s\"", outcome->message.text, words);
    }
}

void assert_warned(read_outcome outcome, const char *words) {
    assert_read(&outcome);
    assert_says(&outcome, words);
    fp_level_destroy(outcome.level);
}

void assert_not_read(read_outcome outcome, const char *words) {
    assert_says(&outcome, words);
    assert_null(outcome.level);
}
