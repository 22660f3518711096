/* Builds small maps as text, reads them, and checks what came of it. */
#ifndef TESTS_INTERCHANGE_READING_H
#define TESTS_INTERCHANGE_READING_H

#include "testing.h"

#include <formats/format.h>

#define DATA PROJECT_DIR "/tests/interchange/data/"
#define SAMPLES PROJECT_DIR "/tests/interchange/samples/"

#define NO_OPTIONS ((fp_load_options){0})
#define OPTIONS(...) ((fp_load_options){__VA_ARGS__})

/* A TMX map's attributes for squares of 16 pixels. */
#define SQUARES "orientation='orthogonal' tilewidth='16' tileheight='16' "

typedef struct byte_buffer {
    char *bytes; /* followed by a NUL */
    size_t size;
} byte_buffer;

typedef struct read_outcome {
    fp_level *level; /* NULL if the map was refused */
    fp_message message;
} read_outcome;

byte_buffer formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
byte_buffer repeated(const char *before, const char *middle, size_t times, const char *after);

/* Ids as TMX stores them in base64. `compression` is "", "zlib", "gzip" or "zstd". */
byte_buffer packed_ids(const uint32_t *ids, size_t count, const char *compression);

byte_buffer exported(const fp_level *level, const char *path, fp_message *message);

/* Reads the bytes as if they were the file `path`, and frees them. */
read_outcome read_bytes(const char *path, byte_buffer bytes, fp_load_options options);
read_outcome read_string(const char *path, const char *text, fp_load_options options);
read_outcome read_tmx(const char *attributes, const char *body);
read_outcome read_file(const char *path, fp_load_options options);

/* `rows` are separated by slashes. Each of these frees the level. */
void assert_rows(read_outcome outcome, const char *rows);
void assert_rows_unwarned(read_outcome outcome, const char *rows);
void assert_route(read_outcome outcome, fp_cell start, fp_cell goal);
void assert_cost(read_outcome outcome, fp_cell cell, double cost);
void assert_same_level(read_outcome outcome, const fp_level *expected);
void assert_warned(read_outcome outcome, const char *words);
void assert_not_read(read_outcome outcome, const char *words);

#endif
