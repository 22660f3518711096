#include "scratch.h"

#include <fcntl.h>
#include <platform/files.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

static bool count_entry(void *count, const char *name) {
    (void)name;
    ++*(size_t *)count;
    return true;
}

static bool count_one_entry(void *count, const char *name) {
    return !count_entry(count, name);
}

static void folders_are_made_listed_and_removed(void **state) {
    (void)state;
    assert_int_equal(fp_folder_make("a/b//c/"), FP_IO_OK);
    assert_int_equal(fp_folder_make("a/b/c"), FP_IO_OK);
    write_text("a/b/c/.hidden", "");
    write_text("a/b/c/file", "");
    assert_contains(fp_io_error_text(fp_folder_make("a/b/c/file")), "Not a directory");
    assert_false(fp_folder_exists("a/b/c/file"));
    size_t count = 0;
    assert_int_equal(fp_folder_list("a/b/c", count_entry, &count), FP_IO_OK);
    assert_int_equal(count, 2);
    assert_int_equal(fp_folder_list("a/b/c", count_one_entry, &count), FP_IO_OK);
    assert_int_equal(count, 3);
    assert_int_not_equal(fp_folder_list("none", count_entry, &count), FP_IO_OK);
    assert_int_not_equal(fp_folder_remove("a/b"), FP_IO_OK);
    assert_true(fp_file_exists("a/b/c/file"));
    assert_int_equal(fp_folder_remove("a/b/c"), FP_IO_OK);
    assert_false(fp_file_exists("a/b/c"));

    fp_filepath first;
    fp_filepath second;
    assert_int_equal(fp_folder_make_unique("a", &first) | fp_folder_make_unique("a", &second),
                     FP_IO_OK);
    assert_true(fp_folder_exists(first.text) && !fp_file_same(first.text, second.text));
    assert_int_not_equal(fp_folder_make_unique("none", &first), FP_IO_OK);
}

/* The child locks the folder as an editor of 0.1.0 does. */
static void a_lock_ends_with_its_process(void **state) {
    (void)state;
    assert_int_equal(fp_folder_make("held"), FP_IO_OK);
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    char byte = 0;
    const pid_t holder = fork();
    assert_true(holder >= 0);
    if (holder == 0) {
        alarm(30);
        if (flock(open("held", O_RDONLY), LOCK_EX) == 0 && write(ready[1], &byte, 1) == 1) {
            pause();
        }
        _exit(EXIT_FAILURE);
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &byte, 1), 1);
    close(ready[0]);
    fp_folder_lock *lock = NULL;
    const fp_io_error while_alive = fp_folder_lock_acquire("held", &lock);
    assert_int_equal(kill(holder, SIGKILL), 0);
    assert_int_equal(waitpid(holder, NULL, 0), holder);
    assert_int_equal(while_alive, FP_IO_LOCKED);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(fp_folder_lock_acquire("held", &lock), FP_IO_OK);
        assert_int_equal(fp_folder_lock_acquire("held", &lock), FP_IO_LOCKED);
        fp_folder_lock_release(lock);
    }
    assert_true(fp_folder_lock_acquire("none", &lock) > 0);
}

static void assert_user_folder(fp_user_folder which, const char *expected) {
    fp_filepath folder;
    assert_int_equal(fp_folder_of_user(which, &folder), FP_IO_OK);
    assert_string_equal(folder.text, expected);
}

static void an_empty_or_relative_variable_counts_as_unset(void **state) {
    (void)state;
    setenv("HOME", "/home/user", 1);
    setenv("XDG_DATA_HOME", "/data/", 1);
    assert_user_folder(FP_USER_HOME, "/home/user");
    assert_user_folder(FP_USER_CONFIG, "/data/footpath");
    assert_user_folder(FP_USER_STATE, "/data/footpath");
    setenv("XDG_DATA_HOME", "", 1);
    assert_user_folder(FP_USER_STATE, "/home/user/.local/share/footpath");
    setenv("XDG_DATA_HOME", "data", 1);
    assert_user_folder(FP_USER_CONFIG, "/home/user/.local/share/footpath");
    setenv("HOME", "", 1);
    fp_filepath folder;
    assert_int_equal(fp_folder_of_user(FP_USER_STATE, &folder), FP_IO_NO_HOME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folders_are_made_listed_and_removed),
        cmocka_unit_test(a_lock_ends_with_its_process),
        cmocka_unit_test(an_empty_or_relative_variable_counts_as_unset),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
