/* Arrays in source code, arrays of weights, and Tiled's CSV export. */
#include "reading.h"

#include <stdio.h>

static read_outcome array(const char *text) {
    return read_string("array.txt", text, NO_OPTIONS);
}

static void a_declared_size_shapes_a_flat_array(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "int m[2][3] = {5,1,0,0,0,9};",
        "int m[2][3] = {\n5,1,\n0,0,\n0,9\n};",
        "int m[][3] = {5,1,0,0,0,9};",
        "int m[2][3] =\n{\n5,1,0,0,0,9\n};",
        "int m[2][3]\n= {5,1,0,0,0,9};",
        "int m[2][3]{5,1,0,0,0,9};",
        "const uint8_t m[2][3] PROGMEM = {5,1,0,0,0,9};",
        "#define WIDE 2\n#define W 3\nconst int H = 2;\nint m[H][W] = {5,1,0,0,0,9};",
        "int[][] m = {{5,1,0},{0,0,9}};",
        "row1 = [5,1,0]\nrow2 = [0,0,9]"};
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        assert_rows_unwarned(array(TEXTS[i]), ".#./...");
    }
}

static void a_shape_in_doubt_is_said(void **state) {
    (void)state;
    assert_not_read(array("int m[] = {5,0,0,9};"), "a flat array with no size is ambiguous");
    assert_not_read(array("int m[2][N+1] = {5,0,0,9};"), "ambiguous");
    assert_warned(array("int m[4] = {5,0,\n0,9};"), "its lines were taken as its rows");
    assert_not_read(array("int m[3][2] = {5,0,0,9};"), "declared as [3][2], but has 2 rows of 2");
    assert_not_read(array("int m[2][3] = {5,0,0,9};"), "4 values, which do not fill rows of 3");
    assert_warned(array("int m[2][3] = {{5,0},{0,9}};"), "declared as [2][3], but has 2 rows of 2");
}

static void two_arrays_are_never_merged(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"int a[1][2] = {5,9};\nint b[1][2] = {0,0};", "line 2: a second array, \"b\","},
        {"int m1[1][2] = {5,9};\nint m2[1][2] = {0,0};", "line 2: a second array, \"m2\","},
        {"m1 = [[5,0],[0,9]]\nm2 = [[0,0],[0,1]]", "line 2: a second array, \"m2\","},
        {"int[][] a = {{5,0},{0,9}};\nint[][] b = {{0,0},{0,1}};", "a second array, \"b\","},
        {"[[5,0],[0,9]]\n[[0,0],[0,1]]", "line 2: a second array"},
        {"int m[2][1][2] = {{{5,9}},{{0,0}}};", "a second array"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_not_read(array(CASES[i][0]), CASES[i][1]);
    }
}

/* Looking each size up would outlast the test's time limit. */
static void many_declarations_take_no_longer_than_their_length(void **state) {
    (void)state;
    assert_rows(read_bytes("a.txt", repeated("", "a[N][M] = {}\n", 200000, "59"), NO_OPTIONS),
                "..");
}

static void weights_need_a_legend(void **state) {
    (void)state;
    static const char WEIGHTS[] = "[[1, 10, 2.5],\n [0, 100, 1]]";
    const fp_load_options own = {.wall_tiles = "0", .tile_costs = "2-99=number,100=7"};
    assert_not_read(array(WEIGHTS), "line 1: cell [1, 0] is 10");
    assert_not_read(array(WEIGHTS), "--wall-tiles 0 --tile-costs");
    static const double COSTS[] = {1, 10, 2.5, FP_IMPASSABLE, 7, 1};
    for (int32_t i = 0; i < 6; i++) {
        assert_cost(read_string("a.txt", WEIGHTS, own), (fp_cell){i % 3, i / 3}, COSTS[i]);
    }
    assert_warned(read_string("a.txt", WEIGHTS, OPTIONS(.wall_tiles = "0", .tile_costs = "1-2=3")),
                  "'10', '2.5', '100': read as terrain");
    assert_not_read(read_string("a.txt", "0,2000\n0,0", OPTIONS(.tile_costs = "2000=number")),
                    "from 0.01 to 1000");
}

static void a_5_or_9_with_a_cost_marks_no_route(void **state) {
    (void)state;
    const read_outcome outcome =
        read_string("a.txt", "159\n951", OPTIONS(.tile_costs = "1-9=number"));
    assert_int_equal(outcome.level->route_count, 0);
    assert_int_equal(outcome.level->rules.moves, 4);
    assert_cost(outcome, (fp_cell){2, 0}, 9);
}

static void a_first_row_with_a_slip_is_no_title(void **state) {
    (void)state;
    assert_not_read(array("[[1,inf,2],[0,1,1]]"), "line 1: 'i' does not belong");
    assert_not_read(array("NaN,212,-1\n-1,212,-1\n-1,-1,-1"), "line 1: 'N' does not belong");
}

static void in_tileds_export_any_tile_is_a_wall(void **state) {
    (void)state;
    assert_rows_unwarned(read_string("a.csv", "-1,0,1\n395,-1,-1\n", NO_OPTIONS), ".##/#..");
    /* Tile 5, flipped. */
    assert_rows(read_string("a.csv", "-1,-2147483643,6\n", OPTIONS(.wall_tiles = "5")), ".#.");
    assert_rows(read_string("a.csv", "-1,5,6\n", OPTIONS(.wall_layers = "map")), ".##");
    assert_not_read(array("[[-1, 0],\n[0, 0]]"), "cell [0, 0] is -1");
}

static void a_fault_in_the_first_row_is_not_blamed_on_a_minus_sign(void **state) {
    (void)state;
    assert_not_read(read_string("a.csv", "-1,5,6\n-1,,6\n", NO_OPTIONS),
                    "line 2: a cell is empty; write 0 for floor, or -1");
    assert_not_read(read_string("a.csv", "-1,,6\n-1,5,6\n", NO_OPTIONS), "line 1: a cell is empty");
    assert_not_read(read_string("a.csv", "-1,5;6\n-1,5,6\n", NO_OPTIONS), "semicolons are mixed");
    assert_not_read(read_string("a.csv", "-1,5,6-7\n-1,5,6\n", NO_OPTIONS), "is not a number");
}

static void a_layer_may_have_more_labels_than_a_byte_counts(void **state) {
    (void)state;
    byte_buffer text;
    FILE *out = open_memstream(&text.bytes, &text.size);
    for (int tile = 0; tile < 600; tile++) {
        fprintf(out, "%d,", tile);
    }
    fputs("-1", out);
    fclose(out);
    const read_outcome outcome = read_bytes("a.csv", text, OPTIONS(.wall_tiles = "300"));
    assert_int_equal(fp_map_count(outcome.level->map, FP_WALL), 1);
    assert_cost(outcome, (fp_cell){300, 0}, FP_IMPASSABLE);
}
