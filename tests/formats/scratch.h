/* A folder of its own for each test program, and short ways to put levels through it. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "testing.h"

#include <footpath/level.h>

#define CASES PROJECT_DIR "/tests/formats/cases"
#define RELEASED PROJECT_DIR "/tests/released/0.1.0"
#define FORMAT_1 RELEASED "/every-key.json"
#define FORMAT_2 PROJECT_DIR "/tests/released/0.2.0/every-key.json"
/* In the newest format: those two, and a third level. */
#define UPGRADED_1 CASES "/upgraded/0.1.0.json"
#define UPGRADED_2 CASES "/upgraded/0.2.0.json"
#define EVERY_KEY PROJECT_DIR "/tests/fuzz/seeds/every-key.json"
#define EVERY_EDGE_KEY PROJECT_DIR "/tests/fuzz/seeds/edges.json"
#define EVERY_ROUND_KEY PROJECT_DIR "/tests/fuzz/seeds/rounds.json"
#define LEVELS PROJECT_DIR "/levels"

/* cmocka's group set-up and teardown. The folder is the working directory in between. */
int enter_scratch(void **state);
int leave_scratch(void **state);

void write_text(const char *path, const char *text);

/* `head`, then `body` so many times, then `tail`. */
void write_repeated(const char *path, const char *head, const char *body, size_t times,
                    const char *tail);

/* The caller frees the text. */
char *read_text(const char *path);

void assert_file_holds(const char *path, const char *text);
void assert_contains(const char *text, const char *part);

/* These fail the test if the file does not load. */
fp_level *load(const char *path);
fp_level *load_text(const char *path, const char *text);

/* Returns what the format dropped. */
fp_message save(const fp_level *level, const char *path);

/* The file must be refused, with a message that names it and has `cause` in it. */
void assert_refused(const char *path, const char *cause);

void assert_same_cells(const fp_level *first, const fp_level *second);

/* The heights too. */
void assert_same_edges(const fp_map *first, const fp_map *second);

typedef struct solved_route {
    fp_status status;
    double cost;
} solved_route;

solved_route solve_route(const fp_level *level, size_t route);

#endif
