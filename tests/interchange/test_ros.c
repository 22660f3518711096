#include "reading.h"

#include <string.h>

/* Occupied, unknown and free are `#`, `?` and `.`. */
static read_outcome described(const char *keys) {
    return read_bytes(SAMPLES "other/map.yaml", formatted("image: greys.pgm\n%s", keys),
                      NO_OPTIONS);
}

static read_outcome pgm(const char *bytes, size_t size) {
    const byte_buffer buffer = repeated("", " ", size, "");
    memcpy(buffer.bytes, bytes, size);
    return read_bytes("a.pgm", buffer, NO_OPTIONS);
}

#define PGM(literal) pgm(literal, sizeof(literal) - 1)

/* The greys are 0, 51, 100, 204, 205, 206 and 255. */
static void the_files_thresholds_decide(void **state) {
    (void)state;
    assert_rows_unwarned(described(""), "##???..");
    assert_rows(described("occupied_thresh: 0.6\nfree_thresh: 0.25"), "###....");
    assert_rows(described("negate: 1"), ".??####");
    assert_rows(described("negate: false\norigin: [0, 0, 0]\nx: {negate: 1}"), "##???..");
    assert_cost(described(""), (fp_cell){2, 0}, FP_IMPASSABLE);
}

static void a_threshold_itself_is_not_unknown(void **state) {
    (void)state;
    assert_rows(described("occupied_thresh: 1\nfree_thresh: 0"), "#?????.");
}

static void other_modes_give_percentages(void **state) {
    (void)state;
    assert_warned(described("mode: scale\nfree_thresh: 0.25\noccupied_thresh: 0.75"), "'72'");
    assert_warned(described("mode: raw"), "'51'");
    assert_rows(described("mode: raw"), ".,#????");
}

static void unknown_cells_may_be_opened(void **state) {
    (void)state;
    static const char PATH[] = SAMPLES "other/greys.pgm";
    assert_rows_unwarned(read_file(PATH, OPTIONS(.floor_tiles = "unknown")), "##.....");
    assert_cost(read_file(PATH, OPTIONS(.tile_costs = "unknown=5")), (fp_cell){2, 0}, 5);
}

static void the_picture_may_be_a_png(void **state) {
    (void)state;
    assert_rows_unwarned(read_string(SAMPLES "other/a.yml", "image: ros-unknown.png", NO_OPTIONS),
                         ".?./.#./...");
    assert_rows(read_string(SAMPLES "other/a.yml", "image: clear.png", NO_OPTIONS), ".?#");
}

static void both_spellings_of_pgm_agree(void **state) {
    (void)state;
    assert_rows(PGM("P5 3 1 255\n\n\xCD\xFE"), "#?.");
    assert_rows(PGM("P5\r\n# note\r\n3 1\r\n255\r\n\n\xCD\xFE"), "#?.");
    assert_rows(PGM("P5 3 1 255\r\n\xCD\xFE"), "#?.");
    assert_rows(PGM("P5 3 1 65535\n\x00\xFF\x80\x00\xFF\x00"), "#?.");
    assert_rows(PGM("P2 # note\n3 1 10 0\n5 10"), "#?.");
}

static void a_broken_picture_is_named(void **state) {
    (void)state;
    assert_not_read(PGM("P6 1 1 255\nabc"), "must begin with P5 or P2");
    assert_not_read(PGM("P5 1 0 255\n"), "the header must give");
    assert_not_read(PGM("P5 8193 1 255\n"), "the limit is 8192 x 8192");
    assert_not_read(PGM("P5 8192 8192 255\nabc"), "too short");
    assert_not_read(PGM("P5 2 1 256\nabc"), "too short");
    assert_not_read(PGM("P2 2 1 9 1 10"), "pixel [1, 0]");
    assert_not_read(PGM("P2 2 1 9 1    "), "pixel [1, 0] is missing");
}

static void a_broken_description_is_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"negate: 2", "line 2: negate must be 0 or 1"},
                                           {"mode: fuzzy", "trinary, scale or raw"},
                                           {"free_thresh: 25", "a number from 0 to 1"},
                                           {"free_thresh: 0.9", "above occupied_thresh"},
                                           {"image: gone.pgm", "gone.pgm: cannot open"},
                                           {"image: a.bmp", "must be a .pgm or a .png"},
                                           {"origin: [0, 0", "not valid YAML"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_not_read(described(CASES[i][0]), CASES[i][1]);
    }
    assert_not_read(read_string("a.yaml", "jobs: []", NO_OPTIONS), "it has no \"image\"");
    assert_not_read(read_bytes("a.yaml", repeated("", "[", 200, ""), NO_OPTIONS), "limit of 100");
    assert_not_read(read_bytes("a.yaml", repeated("", "#", 65537, ""), NO_OPTIONS), "64 KiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_files_thresholds_decide),
        cmocka_unit_test(a_threshold_itself_is_not_unknown),
        cmocka_unit_test(other_modes_give_percentages),
        cmocka_unit_test(unknown_cells_may_be_opened),
        cmocka_unit_test(the_picture_may_be_a_png),
        cmocka_unit_test(both_spellings_of_pgm_agree),
        cmocka_unit_test(a_broken_picture_is_named),
        cmocka_unit_test(a_broken_description_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
