/* Faults and kills during a save are in tests/formats/test_save_faults.c. */
#include "scratch.h"

#include <fcntl.h>
#include <platform/files.h>
#include <platform/process.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_file_is_read_up_to_the_limit(void **state) {
    (void)state;
    write_text("five", "12345");
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(fp_file_read("five", 4, &bytes, &size), FP_IO_TOO_LARGE);
    assert_contains(fp_io_error_text(fp_file_read("none", 5, &bytes, &size)), "No such file");
    assert_contains(fp_io_error_text(fp_file_read(".", 1 << 20, &bytes, &size)), "directory");
    assert_null(bytes);
    assert_int_equal(fp_file_read("five", 5, &bytes, &size), FP_IO_OK);
    assert_int_equal(size, 5);
    assert_string_equal(bytes, "12345");
    free(bytes);
}

static void a_pipe_has_the_same_limit(void **state) {
    (void)state;
    for (size_t limit = 4; limit <= 5; limit++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        assert_int_equal(write(ends[1], "12345", 5), 5);
        close(ends[1]);
        FILE *in = fdopen(ends[0], "rb");
        char *bytes = NULL;
        size_t size = 0;
        assert_int_equal(fp_stream_read(in, limit, &bytes, &size),
                         limit == 5 ? FP_IO_OK : FP_IO_TOO_LARGE);
        fclose(in);
        free(bytes);
    }
}

static void a_stamp_sees_a_change_that_keeps_the_size_and_the_date(void **state) {
    (void)state;
    write_text("map", "one");
    struct stat status;
    assert_int_equal(stat("map", &status), 0);
    const fp_file_stamp before = fp_file_stamp_of("map");
    fp_file_stamp after = fp_file_stamp_of("map");
    assert_int_equal(before.kind, FP_FILE_REGULAR);
    assert_int_equal(before.size, 3);
    assert_true(fp_file_stamps_equal(&before, &after));
    /* A file system's clock moves in ticks. */
    const double deadline = fp_clock_seconds() + 5;
    while (fp_file_stamps_equal(&before, &after) && fp_clock_seconds() < deadline) {
        write_text("map", "two");
        assert_int_equal(
            utimensat(AT_FDCWD, "map", (struct timespec[]){status.st_atim, status.st_mtim}, 0), 0);
        after = fp_file_stamp_of("map");
    }
    assert_int_equal(after.modified_ns, before.modified_ns);
    assert_false(fp_file_stamps_equal(&before, &after));
    assert_int_equal(remove("map"), 0);
    assert_int_not_equal(fp_file_inspect("map", &after), FP_IO_OK);
    assert_true(fp_file_stamps_equal(&after, &(fp_file_stamp){0}));
    assert_false(fp_file_exists("map"));
}

static void one_file_is_known_under_every_name(void **state) {
    (void)state;
    assert_int_equal(mkdir("maps", 0700), 0);
    write_text("maps/a", "same");
    write_text("maps/b", "same");
    assert_int_equal(symlink("maps", "linked") | symlink("a", "maps/soft") | link("maps/a", "hard"),
                     0);
    assert_true(fp_file_same("maps/a", "linked/soft"));
    assert_true(fp_file_same("./hard", "maps/../maps/a"));
    assert_false(fp_file_same("maps/a", "maps/b"));
    assert_false(fp_file_same("none", "none"));

    fp_filepath real;
    assert_int_equal(fp_file_real_path("linked/soft", &real), FP_IO_OK);
    assert_true(fp_filepath_is_absolute(real.text) &&
                fp_filepath_has_extension(real.text, "/maps/a"));
    assert_true(fp_filepath_beside(real.text, "soft", &real));
    assert_string_equal(fp_file_absolute_path("linked/soft").text, real.text);
    assert_string_equal(fp_file_absolute_path("gone/a").text, "gone/a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_up_to_the_limit),
        cmocka_unit_test(a_pipe_has_the_same_limit),
        cmocka_unit_test(a_stamp_sees_a_change_that_keeps_the_size_and_the_date),
        cmocka_unit_test(one_file_is_known_under_every_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
