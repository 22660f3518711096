#include "scratch.h"

#include <formats/loading.h>
#include <ftw.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int enter_scratch(void **state) {
    (void)state;
    char folder[] = "/tmp/footpath-test-XXXXXX";
    return mkdtemp(folder) == NULL ? -1 : chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)place;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    fp_filepath folder;
    if (getcwd(folder.text, sizeof folder.text) == NULL ||
        strstr(folder.text, "footpath-test-") == NULL || chdir("..") != 0) {
        return -1;
    }
    return nftw(folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_repeated(const char *path, const char *head, const char *body, size_t times,
                    const char *tail) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fputs(head, out);
    for (size_t i = 0; i < times; i++) {
        fputs(body, out);
    }
    fputs(tail, out);
    assert_int_equal(fclose(out), 0);
}

void write_text(const char *path, const char *text) {
    write_repeated(path, text, "", 0, "");
}

static void require(bool done, const fp_message *message) {
    if (!done) {
        fail_msg("%s", message->text);
        abort(); /* fail_msg never returns, but does not say so */
    }
}

char *read_text(const char *path) {
    char *text = NULL;
    size_t size = 0;
    fp_message message;
    require(fp_load_file(path, &text, &size, &message), &message);
    return text;
}

void assert_file_holds(const char *path, const char *text) {
    char *held = read_text(path);
    assert_string_equal(held, text);
    free(held);
}

void assert_contains(const char *text, const char *part) {
    if (strstr(text, part) == NULL) {
        fail_msg("\"%s\" is not in \"%s\"", part, text);
    }
}

fp_level *load(const char *path) {
    fp_level *level = NULL;
    fp_message message;
    require(fp_level_load(path, NULL, &level, &message), &message);
    return level;
}

fp_level *load_text(const char *path, const char *text) {
    write_text(path, text);
    return load(path);
}

fp_message save(const fp_level *level, const char *path) {
    fp_message message;
    require(fp_level_save(level, path, &message), &message);
    return message;
}

void assert_refused(const char *path, const char *cause) {
    fp_level *level = NULL;
    fp_message message;
    if (fp_level_load(path, NULL, &level, &message)) {
        fail_msg("%s loaded, but should be refused with \"%s\"", path, cause);
    }
    assert_null(level);
    assert_contains(message.text, path);
    assert_contains(message.text, cause);
}

void assert_same_cells(const fp_level *first, const fp_level *second) {
    assert_int_equal(fp_map_width(first->map), fp_map_width(second->map));
    assert_int_equal(fp_map_height(first->map), fp_map_height(second->map));
    assert_memory_equal(fp_map_cells(first->map), fp_map_cells(second->map),
                        (size_t)fp_map_width(first->map) * (size_t)fp_map_height(first->map));
}

void assert_same_edges(const fp_map *first, const fp_map *second) {
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(first); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(first); cell.x++) {
            assert_int_equal(fp_map_height_at(first, cell), fp_map_height_at(second, cell));
            for (int32_t side = 0; side < FP_MAX_CELL_SIDES; side++) {
                assert_int_equal(fp_map_edge(first, cell, side), fp_map_edge(second, cell, side));
            }
        }
    }
}

solved_route solve_route(const fp_level *level, size_t route) {
    assert_true(route < level->route_count);
    const fp_unit_def def = fp_level_unit_def(level, level->routes[route].unit);
    const fp_query query = fp_route_query(&level->routes[route]);
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    assert_int_equal(fp_unit_create(level->map, &def, &unit), FP_OK);
    assert_int_equal(fp_search_create(&search), FP_OK);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    solved_route outcome = {.status = fp_search_advance(search, FP_ALL_STEPS)};
    outcome.cost = fp_search_cost(search);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    return outcome;
}
