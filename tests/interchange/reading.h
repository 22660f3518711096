/* Builds small maps as text, reads them, and checks what came of it. */
#ifndef TESTS_INTERCHANGE_READING_H
#define TESTS_INTERCHANGE_READING_H

#include "testing.h"
#include <formats/format.h>

#define DATA PROJECT_DIR "/tests/interchange/data/"

/* A TMX map's attributes for squares of 16 pixels. */
#define SQUARES "orientation='orthogonal' tilewidth='16' tileheight='16' "

typedef struct Bytes {
    char *bytes; /* followed by a NUL */
    size_t size;
} Bytes;

typedef struct Outcome {
    fp_level *level; /* NULL if the map was refused */
    fp_message message;
} Outcome;

Bytes formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
Bytes repeated(const char *before, const char *middle, size_t times, const char *after);

/* Ids as TMX stores them in base64. `compression` is "", "zlib", "gzip" or "zstd". */
Bytes packed_ids(const uint32_t *ids, size_t count, const char *compression);

Bytes exported(const fp_level *level, const char *path, fp_message *message);

/* Reads the bytes as if they were the file `path`, and frees them. */
Outcome read_bytes(const char *path, Bytes bytes, fp_load_options options);
Outcome read_tmx(const char *attributes, const char *body);
Outcome read_file(const char *path, fp_load_options options);

/* `rows` are separated by slashes. Each of these frees the level. */
void assert_rows(Outcome outcome, const char *rows);
void assert_route(Outcome outcome, fp_cell start, fp_cell goal);
void assert_same_level(Outcome outcome, const fp_level *expected);
void assert_warned(Outcome outcome, const char *words);
void assert_refused(Outcome outcome, const char *words);

#endif
