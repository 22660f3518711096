#include "reading.h"

static read_outcome borderless(const char *rows) {
    return read_bytes("a.map", formatted("border_size=0\nusage=map\n\n%s", rows), NO_OPTIONS);
}

static void impassable_and_unwalkable_codes_are_walls(void **state) {
    (void)state;
    assert_rows_unwarned(borderless("Xu, Xos^Efs, Qxu, Ql, Mm^Xm, Gg^Xo, Gg^Qov, Mv, _off^_usr"),
                         "#########");
    assert_rows_unwarned(borderless("Gg, Wo, Mm, Gg^Fp, Qxu^Bs|, Ql^Bsb\\, Uu^Vu"), ".......");
}

static void sides_1_and_2_are_the_route(void **state) {
    (void)state;
    assert_route(borderless("3 Ke, Gg, 2 Ke\nGg, camp 1 Kh, 12 Ke"), (fp_cell){1, 1},
                 (fp_cell){2, 0});
    const read_outcome alone = borderless("1 Ke, Gg");
    assert_int_equal(alone.level->route_count, 0);
    assert_int_equal(fp_map_grid(alone.level->map), FP_GRID_HEX_EVEN_Q);
    fp_level_destroy(alone.level);
}

static void no_unit_enters_the_border(void **state) {
    (void)state;
    static const char MAP[] = "Gg, Gg, Gg\nGg, Gg, Gg\nGg, Gg, Gg\nGg, Gg, Xu\n";
    assert_rows(read_string("a.map", MAP, NO_OPTIONS), ",,,/,.,/,.,/,,#");
    assert_cost(read_string("a.map", MAP, NO_OPTIONS), (fp_cell){0, 1}, FP_IMPASSABLE);
    assert_rows(read_string("a.map", MAP, OPTIONS(.ignore_layers = "border")), ".../.../.../..#");
    assert_rows(borderless(MAP), ".../.../.../..#");
}

static void patterns_name_families_of_codes(void **state) {
    (void)state;
    const fp_load_options options = {.tile_costs = "*^F*=2,W*=3,Wo=wall"};
    static const double COSTS[] = {1, 2, 3, FP_IMPASSABLE};
    for (int32_t x = 0; x < 4; x++) {
        assert_cost(read_string("a.map", "Gg, Hh^Fp, Wwf, Wo", options), (fp_cell){x, 0}, COSTS[x]);
    }
}

static void a_broken_map_is_named(void **state) {
    (void)state;
    assert_not_read(borderless("Gg, Gg\nGg"), "line 5: this row has 1 cells, but the first has 2");
    assert_not_read(borderless("Gg, G-g"), "cell [1, 0] is \"G-g\", not a terrain code");
    assert_not_read(borderless("Gg, , Gg"), "cell [1, 0] is \"\"");
    assert_not_read(read_bytes("a.map", repeated("", "Gg,", FP_MAX_SIDE, "Gg"), NO_OPTIONS),
                    "8192");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impassable_and_unwalkable_codes_are_walls),
        cmocka_unit_test(sides_1_and_2_are_the_route),
        cmocka_unit_test(no_unit_enters_the_border),
        cmocka_unit_test(patterns_name_families_of_codes),
        cmocka_unit_test(a_broken_map_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
