/* The colours that a pane keeps, against each cell worked out alone and against a fresh start. */
#include "desk.h"
#include "files/opening.h"
#include "layers/color_cache.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/update.h"

#include <level/route.h>

#include <math.h>

static bool is_swept(const search_recording *recording, fp_cell cell) {
    const mark_tile *tile = recording_tile(recording, cell);
    return tile != NULL && (tile->swept[cell.y % TILE_SIDE] >> cell.x % TILE_SIDE & 1) != 0;
}

static fp_node_state furthest_state(const search_recording *half, fp_cell cell, uint32_t step) {
    fp_node_state state = FP_NODE_UNSEEN;
    for (int32_t plane = 0; half != NULL && plane < half->planes; plane++) {
        const fp_node_state own =
            recording_node(half, plane_pose(half, cell, plane), step).node.state;
        state = own > state ? own : state;
    }
    return state;
}

static size_t look_of(const search_recording *recording, fp_cell cell, uint32_t step) {
    const fp_node_state forward = furthest_state(recording, cell, step);
    const fp_node_state backward = furthest_state(recording_backward(recording), cell, step);
    if (backward <= forward) {
        return forward;
    }
    return backward == FP_NODE_OPEN ? LOOK_BACK_OPEN : LOOK_BACK_CLOSED;
}

static void assert_shows_step(const color_cache *cache, editor *ed, uint32_t step) {
    const search_recording *recording = editor_recording(ed, 0);
    const fp_map *map = ed->doc.level->map;
    for (int32_t y = 0; y < cache->tiles_down * TILE_SIDE; y++) {
        for (int32_t x = 0; x < cache->tiles_across * TILE_SIDE; x++) {
            const fp_cell cell = nearest_on_map(map, (fp_cell){x, y});
            const size_t look = pane_moment(ed, 0).ended && is_swept(recording, cell)
                                    ? LOOK_SWEPT
                                    : look_of(recording, cell, step);
            assert_int_equal(cached_color(cache, (fp_cell){x, y}),
                             cache->source.palettes[look][fp_map_get(map, cell)]);
        }
    }
}

static void assert_coarse_levels_are_means(const color_cache *cache) {
    for (int level = 1; level < CACHE_LEVELS; level++) {
        const size_t pitch = color_cache_pitch(cache, level);
        for (size_t at = 0; at < pitch * ((size_t)cache->tiles_down * TILE_SIDE >> level); at++) {
            const rgb *fine = &cache->levels[level - 1][at / pitch * 4 * pitch + at % pitch * 2];
            for (int shift = 0; shift < 24; shift += 8) {
                const uint32_t sum = (fine[0] >> shift & 0xFF) + (fine[1] >> shift & 0xFF) +
                                     (fine[2 * pitch] >> shift & 0xFF) +
                                     (fine[2 * pitch + 1] >> shift & 0xFF);
                assert_in_range(sum - 4 * (cache->levels[level][at] >> shift & 0xFF), 0, 4);
            }
        }
    }
}

/* Dijkstra leaves whole tiles closed behind it, which are coloured a quicker way. */
static void check_seeks(const char *path, fp_algorithm algorithm, const theme *colors) {
    desk *at = desk_open(NULL);
    editor *ed = at->ed;
    color_cache cache = {0};
    request_open(ed, INTENT_SAMPLE, path);
    editor_override_search(ed, fp_default_search(algorithm));
    pass_time(at, 0);
    const uint32_t total = playback_total(ed);
    assert_true(total > 100);
    for (uint32_t i = 0; i < 40; i++) {
        const uint32_t step = i < 4 ? i % 2 * total : i * 2654435761U % total;
        playback_seek(ed, step);
        editor_update(ed);
        assert_true(
            color_cache_follow(&cache, ed, 0, pane_moment(ed, 0), editor_layers(ed), colors));
        color_cache_refresh(&cache, cache.box, false, INFINITY);
        assert_shows_step(&cache, ed, step);
        assert_coarse_levels_are_means(&cache);
    }
    color_cache_free(&cache);
    desk_close(at);
}

static void every_seek_shows_its_step(void **state) {
    (void)state;
    theme colors;
    fp_message message = {""};
    assert_true(theme_load(&colors, PROJECT_DIR, "dark", &message));
    check_seeks(PROJECT_DIR "/levels/islands.json", FP_ALGORITHM_DIJKSTRA, &colors);
    check_seeks(PROJECT_DIR "/levels/sofa.json", FP_ALGORITHM_DIJKSTRA, &colors);
    check_seeks(PROJECT_DIR "/levels/warehouse.json", FP_ALGORITHM_DIJKSTRA, &colors);
    check_seeks(PROJECT_DIR "/levels/warehouse.json", FP_ALGORITHM_BIDIRECTIONAL, &colors);
}

static void refresh(color_cache *cache, editor *ed, const theme *colors, bool coarse_only) {
    assert_true(color_cache_follow(cache, ed, 0, pane_moment(ed, 0), editor_layers(ed), colors));
    color_cache_refresh(cache, cache->box, coarse_only, INFINITY);
}

/* Mostly a few steps on or back, as in play. */
static void change_something(desk *at, uint64_t *seed) {
    editor *ed = at->ed;
    const fp_map *map = ed->doc.level->map;
    const int32_t total = (int32_t)playback_total(ed);
    const int32_t choice = random_below(seed, 16);
    if (choice == 0) {
        click(at, random_below(seed, fp_map_width(map)), random_below(seed, fp_map_height(map)));
    } else if (choice == 1) {
        run_command(at, "Undo");
    } else {
        const int32_t near = (int32_t)playback_step(ed) + random_below(seed, 12) - 4;
        playback_seek(
            ed, (uint32_t)(choice < 6 ? random_below(seed, total + 1) : clamped(near, 0, total)));
    }
    pass_time(at, 0);
}

/* Returns how many frames left some tile's finer levels for later. */
static int check_changes(desk *at, fp_algorithm algorithm, const theme *colors) {
    editor *ed = at->ed;
    uint64_t seed = 1;
    color_cache cache = {0};
    int put_off = 0;
    editor_override_search(ed, fp_default_search(algorithm));
    pass_time(at, 0);
    for (int frame = 0; frame < 150; frame++) {
        const bool coarse_only = random_below(&seed, 4) > 0;
        color_cache fresh = {0};
        refresh(&cache, ed, colors, coarse_only);
        refresh(&fresh, ed, colors, false);
        for (int level = coarse_only ? COARSE_LEVEL : 0; level < CACHE_LEVELS; level++) {
            const size_t rows = (size_t)fresh.tiles_down * TILE_SIDE >> level;
            assert_memory_equal(cache.levels[level], fresh.levels[level],
                                rows * color_cache_pitch(&fresh, level) * sizeof(rgb));
        }
        assert_true(coarse_only || cache.stale_count == 0);
        put_off += cache.stale_count > 0;
        color_cache_free(&fresh);
        change_something(at, &seed);
    }
    color_cache_free(&cache);
    return put_off;
}

static void kept_colours_equal_fresh_ones(void **state) {
    (void)state;
    theme colors;
    fp_message message = {""};
    assert_true(theme_load(&colors, PROJECT_DIR, "dark", &message));
    desk *at = desk_open(NULL);
    /* Jumps and links open cells in tiles far from the step's own. */
    new_level(at, FP_GRID_SQUARE, 90, 60);
    drag(at, 70, 20, 70, 59);
    check_changes(at, FP_ALGORITHM_JPS, &colors);
    check_changes(at, FP_ALGORITHM_BIDIRECTIONAL, &colors);
    new_level(at, FP_GRID_SQUARE, 90, 60);
    const fp_link link = {.from = {1, 1}, .to = {5, 55}, .cost = 500};
    end_change(at->ed, fp_level_add_link(begin_change(at->ed), &link));
    check_changes(at, FP_ALGORITHM_ASTAR, &colors);
    new_level(at, FP_GRID_HEX_EVEN_Q, 70, 50);
    run_command(at, "Thin-walled maze");
    editor_confirm_dialog(at->ed);
    run_command(at, "Hills");
    editor_confirm_dialog(at->ed);
    assert_true(check_changes(at, FP_ALGORITHM_DIJKSTRA, &colors) > 0);
    desk_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_seek_shows_its_step),
                                       cmocka_unit_test(kept_colours_equal_fresh_ones)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
