/* A save replaces a file whole or not at all. */
#include "scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { KILLS = 200, NOBODY = 65534 };

/* The calls below take no context, so the name of the one to fail has to be static. */
static const char **doomed_call(void) {
    static const char *name = "";
    return &name;
}

static bool fails(const char *call) {
    if (strcmp(*doomed_call(), call) != 0) {
        return false;
    }
    *doomed_call() = "";
    errno = ENOSPC;
    return true;
}

/* The linker's --wrap dictates these names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __real_open(const char *path, int flags, mode_t mode);
int __real_fchmod(int file, mode_t mode);
FILE *__real_fdopen(int file, const char *mode);
int __real_fflush(FILE *stream);
int __real_fsync(int file);
int __real_fclose(FILE *stream);
int __real_rename(const char *from, const char *to);

int __wrap_open(const char *path, int flags, mode_t mode) {
    return fails("open") ? -1 : __real_open(path, flags, mode);
}

int __wrap_fchmod(int file, mode_t mode) {
    return fails("fchmod") ? -1 : __real_fchmod(file, mode);
}

FILE *__wrap_fdopen(int file, const char *mode) {
    return fails("fdopen") ? NULL : __real_fdopen(file, mode);
}

int __wrap_fflush(FILE *stream) {
    return fails("fflush") ? EOF : __real_fflush(stream);
}

int __wrap_fsync(int file) {
    return fails("fsync") ? -1 : __real_fsync(file);
}

int __wrap_fclose(FILE *stream) {
    const int result = __real_fclose(stream);
    return fails("fclose") ? EOF : result;
}

int __wrap_rename(const char *from, const char *to) {
    return fails("rename") ? -1 : __real_rename(from, to);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static fp_level *blank(int32_t side) {
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(FP_GRID_SQUARE, side, side, &level), FP_OK);
    return level;
}

static void assert_no_draft(void) {
    glob_t drafts;
    assert_int_equal(glob(".footpath-*", 0, NULL, &drafts), GLOB_NOMATCH);
    globfree(&drafts);
}

static void assert_save_fails(const char *path, const char *cause) {
    fp_level *level = blank(100);
    fp_message message;
    assert_false(fp_level_save(level, path, &message));
    fp_level_destroy(level);
    assert_contains(message.text, path);
    assert_contains(message.text, cause);
    assert_no_draft();
}

static int lowest_free_descriptor(void) {
    const int file = dup(STDERR_FILENO);
    close(file);
    return file;
}

static void a_fault_at_any_step_leaves_the_old_file(void **state) {
    (void)state;
    static const char *const steps[] = {"open",  "fchmod", "fdopen", "fflush",
                                        "fsync", "fclose", "rename"};
    write_text("old.txt", "old");
    const int descriptor = lowest_free_descriptor();
    for (size_t i = 0; i < COUNT(steps); i++) {
        *doomed_call() = steps[i];
        assert_save_fails("old.txt", strerror(ENOSPC));
        assert_file_holds("old.txt", "old");
        assert_int_equal(lowest_free_descriptor(), descriptor);
    }
}

static void a_disk_that_fills_part_way_leaves_the_old_file(void **state) {
    (void)state;
    write_text("old.json", "old");
    fp_level *level = blank(100);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, usual.rlim_max}), 0);
    fp_message message;
    const bool saved = fp_level_save(level, "old.json", &message);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(saved);
    assert_contains(message.text, strerror(EFBIG));
    assert_file_holds("old.json", "old");
    assert_no_draft();
    fp_level_destroy(level);
}

static void a_place_that_cannot_hold_a_file_is_named(void **state) {
    (void)state;
    assert_save_fails("gone/level.json", strerror(ENOENT));
    assert_int_equal(mkdir("folder.json", 0700), 0);
    assert_save_fails("folder.json", "not a regular file");
    assert_int_equal(symlink("loop.json", "loop.json"), 0);
    assert_save_fails("loop.json", strerror(ELOOP));
}

static void a_read_only_file_or_folder_is_left_alone(void **state) {
    (void)state;
    assert_int_equal(mkdir("shut", 0755), 0);
    write_text("shut/old.json", "old");
    write_text("read-only.json", "old");
    assert_int_equal(chmod("shut/old.json", 0666) | chmod("shut", 0555) |
                         chmod("read-only.json", 0444) | chmod(".", 0777),
                     0);
    /* Permissions do not bind root. */
    const uid_t self = geteuid();
    assert_int_equal(seteuid(self == 0 ? NOBODY : self), 0);
    assert_save_fails("read-only.json", strerror(EACCES));
    assert_save_fails("shut/old.json", strerror(EACCES));
    assert_int_equal(seteuid(self), 0);
    assert_int_equal(chmod(".", 0700) | chmod("shut", 0700), 0);
    assert_file_holds("read-only.json", "old");
    assert_file_holds("shut/old.json", "old");
}

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void permissions_and_symlinks_are_kept(void **state) {
    (void)state;
    fp_level *level = blank(1);
    assert_int_equal(mkdir("real", 0700), 0);
    assert_int_equal(symlink("real/near.txt", "far.txt") | symlink("level.txt", "real/near.txt"),
                     0);
    const mode_t usual = umask(027);
    save(level, "far.txt");
    assert_int_equal(mode_of("real/level.txt"), S_IFREG | 0640);
    assert_int_equal(chmod("real/level.txt", 0604), 0);
    fp_map_set(level->map, (fp_cell){0, 0}, FP_WALL);
    save(level, "far.txt");
    umask(usual);
    assert_int_equal(mode_of("real/level.txt"), S_IFREG | 0604);
    assert_true(S_ISLNK(mode_of("far.txt")) && S_ISLNK(mode_of("real/near.txt")));
    assert_file_holds("real/level.txt", "1\n");
    fp_level_destroy(level);
}

/* Kills a process that does nothing but save, `delay` nanoseconds after it begins to. */
static void kill_a_saver(fp_level *const levels[2], const char *path, long delay) {
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    const pid_t saver = fork();
    assert_true(saver >= 0);
    char byte = 0;
    if (saver == 0) {
        fp_message message;
        alarm(10);
        bool saved = write(ready[1], &byte, 1) == 1;
        for (long i = delay; saved; i++) {
            saved = fp_level_save(levels[i % 2], path, &message);
        }
        _exit(EXIT_FAILURE);
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &byte, 1), 1);
    close(ready[0]);
    nanosleep(&(struct timespec){.tv_nsec = delay}, NULL);
    int status = 0;
    assert_int_equal(kill(saver, SIGKILL), 0);
    assert_int_equal(waitpid(saver, &status, 0), saver);
    assert_true(WIFSIGNALED(status));
}

static void kills_during_saves_damage_nothing(void **state) {
    (void)state;
    fp_level *const levels[] = {blank(150), blank(200)};
    assert_int_equal(mkdir("killed", 0700), 0);
    save(levels[0], "first.json");
    save(levels[1], "second.json");
    save(levels[0], "killed/level.json");
    char *first = read_text("first.json");
    char *second = read_text("second.json");
    uint64_t seed = 7;
    for (int i = 0; i < KILLS; i++) {
        kill_a_saver(levels, "killed/level.json", random_below(&seed, 5000000));
        char *left = read_text("killed/level.json");
        assert_true(strcmp(left, first) == 0 || strcmp(left, second) == 0);
        free(left);
    }
    free(first);
    free(second);
    fp_level_destroy(levels[0]);
    fp_level_destroy(levels[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_at_any_step_leaves_the_old_file),
        cmocka_unit_test(a_disk_that_fills_part_way_leaves_the_old_file),
        cmocka_unit_test(a_place_that_cannot_hold_a_file_is_named),
        cmocka_unit_test(a_read_only_file_or_folder_is_left_alone),
        cmocka_unit_test(permissions_and_symlinks_are_kept),
        cmocka_unit_test(kills_during_saves_damage_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
