/* Paths, files and folders as Windows has them. */
#include "scratch.h"

#define WIN32_LEAN_AND_MEAN
#include <platform/files.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static bool write_words(void *words, FILE *out) {
    return fputs(words, out) >= 0 && strcmp(words, "abandon") != 0;
}

static fp_io_error replace(const char *path, const char *words) {
    return fp_file_replace(path, &(fp_replacement){write_words, NULL, (void *)words});
}

static bool count_entry(void *count, const char *name) {
    (void)name;
    ++*(size_t *)count;
    return true;
}

static size_t entries_in(const char *folder) {
    size_t count = 0;
    assert_int_equal(fp_folder_list(folder, count_entry, &count), FP_IO_OK);
    return count;
}

static void both_slashes_separate_and_a_drive_is_a_root(void **state) {
    (void)state;
    assert_string_equal(fp_filepath_name("C:\\maps/old\\town.tmx"), "town.tmx");
    assert_string_equal(fp_filepath_extension("maps.d\\town"), "");
    assert_string_equal(fp_filepath_folder("C:\\maps\\town.tmx").text, "C:\\maps");
    assert_string_equal(fp_filepath_folder("c:\\town.tmx").text, "c:\\");
    assert_true(fp_filepath_is_absolute("d:/maps") && fp_filepath_is_absolute("\\\\server\\maps"));
    assert_false(fp_filepath_is_absolute("maps\\a:b") || fp_filepath_is_absolute("1:/"));
    fp_filepath path;
    assert_true(fp_filepath_beside("C:\\maps\\town.tmx", "../a.tsx", &path));
    assert_string_equal(path.text, "C:\\maps\\../a.tsx");
    assert_true(fp_filepath_beside(path.text, "D:\\a.tsx", &path));
    assert_string_equal(path.text, "D:\\a.tsx");
}

static void a_name_may_be_in_any_script(void **state) {
    (void)state;
    assert_int_equal(fp_folder_make("我的 地图\\карты"), FP_IO_OK);
    assert_int_equal(replace("我的 地图/карты\\🙂.txt", "a\nb"), FP_IO_OK);
    assert_true(GetFileAttributesW(L"我的 地图\\карты\\🙂.txt") !=
                INVALID_FILE_ATTRIBUTES);
    assert_int_equal(fp_file_stamp_of("我的 地图/карты/🙂.txt").size, 3);
    fp_filepath real;
    assert_int_equal(fp_file_real_path("我的 地图\\КАРТЫ\\..\\карты", &real), FP_IO_OK);
    assert_true(real.text[1] == ':' && fp_filepath_has_extension(real.text, "/我的 地图/карты"));
    assert_true(fp_file_same(real.text, "我的 地图/КАРТЫ"));
    assert_false(fp_file_same(real.text, "我的 地图"));
    const fp_filepath whole = fp_file_absolute_path("我的 地图\\КАРТЫ\\🙂.TXT");
    assert_string_equal(whole.text + strlen(real.text), "/🙂.txt");
    assert_string_equal(fp_file_listed_path("我的 地图\\.\\КАРТЫ\\🙂.TXT").text,
                        whole.text);
    assert_string_equal(fp_file_listed_path("c:\\No Folder\\*").text, "C:/No Folder/*");
    assert_int_equal(entries_in(real.text), 1);
    assert_int_equal(fp_folder_remove(real.text), FP_IO_OK);
    assert_false(fp_file_exists(real.text));
}

static void a_path_may_be_longer_than_max_path(void **state) {
    (void)state;
    char name[201] = "";
    memset(name, 'x', sizeof name - 1);
    fp_filepath folder;
    fp_filepath file;
    fp_filepath_join(&folder, name, name);
    fp_filepath_join(&file, folder.text, "a.txt");
    assert_int_equal(fp_folder_make(folder.text), FP_IO_OK);
    assert_int_equal(replace(file.text, "old") | replace(file.text, "new"), FP_IO_OK);
    assert_file_holds(file.text, "new");
    assert_int_equal(fp_folder_remove(folder.text) | fp_folder_remove(name), FP_IO_OK);
}

static void a_file_that_is_held_open_is_left_whole(void **state) {
    (void)state;
    assert_int_equal(fp_folder_make("held"), FP_IO_OK);
    fp_level *level = load(FORMAT_1);
    write_text("held/a.json", "old");
    const DWORD sharing[] = {0, FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE};
    for (size_t i = 0; i < COUNT(sharing); i++) {
        HANDLE holder =
            CreateFileA("held/a.json", GENERIC_READ, sharing[i], NULL, OPEN_EXISTING, 0, NULL);
        assert_true(holder != INVALID_HANDLE_VALUE);
        if (sharing[i] == 0) {
            assert_refused("held/a.json", "another program has it open");
        }
        fp_message message;
        assert_false(fp_level_save(level, "held/a.json", &message));
        CloseHandle(holder);
        assert_contains(message.text, "held/a.json: cannot save: another program has it open");
        assert_file_holds("held/a.json", "old");
        assert_int_equal(entries_in("held"), 1);
    }
    save(level, "held/a.json");
    fp_level_destroy(level);
    fp_level_destroy(load("held/a.json"));
}

static void a_save_that_cannot_be_made_changes_nothing(void **state) {
    (void)state;
    assert_int_equal(fp_folder_make("kept"), FP_IO_OK);
    write_text("kept/a", "old");
    assert_int_equal(replace("kept/a", "abandon"), FP_IO_ABANDONED);
    assert_int_equal(replace("kept", "new"), FP_IO_NOT_A_FILE);
    assert_int_equal(replace("kept/NUL", "new"), FP_IO_NOT_A_FILE);
    assert_contains(fp_io_error_text(replace("kept/none/a", "new")), "No such file");
    assert_contains(fp_io_error_text(replace("kept/what?", "new")), "a name cannot hold");
    assert_true(SetFileAttributesA("kept/a", FILE_ATTRIBUTE_READONLY));
    assert_contains(fp_io_error_text(replace("kept/a", "new")), "Permission denied");
    assert_true(SetFileAttributesA("kept/a", FILE_ATTRIBUTE_NORMAL));
    assert_file_holds("kept/a", "old");
    assert_int_equal(entries_in("kept"), 1);
}

static void a_stamp_sees_a_save_of_the_same_size(void **state) {
    (void)state;
    write_text("map", "one");
    const fp_file_stamp before = fp_file_stamp_of("map");
    fp_file_stamp after = fp_file_stamp_of("MAP");
    assert_true(before.kind == FP_FILE_REGULAR && fp_file_stamps_equal(&before, &after));
    assert_int_equal(replace("map", "two"), FP_IO_OK);
    after = fp_file_stamp_of("map");
    assert_false(fp_file_stamps_equal(&before, &after));
}

static void a_locked_folder_can_be_filled_and_removed(void **state) {
    (void)state;
    fp_filepath first;
    fp_filepath second;
    assert_int_equal(fp_folder_make_unique(".", &first) | fp_folder_make_unique(".", &second), 0);
    fp_folder_lock *lock = NULL;
    fp_folder_lock *other = NULL;
    assert_int_equal(fp_folder_lock_acquire(second.text, &other), FP_IO_OK);
    fp_folder_lock_release(other);
    assert_int_equal(fp_folder_lock_acquire(first.text, &lock), FP_IO_OK);
    assert_int_equal(fp_folder_lock_acquire(first.text, &other), FP_IO_LOCKED);
    assert_int_equal(fp_folder_lock_acquire(second.text, &other), FP_IO_OK);
    fp_folder_lock_release(other);
    fp_filepath_join(&second, first.text, "copy");
    assert_int_equal(replace(second.text, "work"), FP_IO_OK);
    assert_contains(fp_io_error_text(fp_folder_make(second.text)), "Not a directory");
    assert_int_equal(fp_folder_remove(first.text), FP_IO_OK);
    fp_folder_lock_release(lock);
    assert_true(fp_folder_lock_acquire(first.text, &lock) > 0);
}

static bool is_not_c(void *found, const char *name) {
    *(bool *)found = strcmp(name, "C:") == 0;
    return !*(bool *)found;
}

static void above_a_drive_are_the_drives(void **state) {
    (void)state;
    fp_filepath path;
    assert_int_equal(fp_file_real_path("C:/..", &path), FP_IO_OK);
    assert_string_equal(fp_filepath_folder("C:/").text, path.text);
    bool found = false;
    assert_int_equal(fp_folder_list(path.text, is_not_c, &found), FP_IO_OK);
    assert_true(found);
    assert_int_equal(fp_file_real_path("C:", &path), FP_IO_OK);
    assert_string_equal(path.text, "C:/");
}

static void the_editor_keeps_its_files_in_local_app_data(void **state) {
    (void)state;
    fp_filepath folder;
    assert_true(SetEnvironmentVariableW(L"LOCALAPPDATA", L"C:\\Users\\小明\\AppData\\Local"));
    assert_int_equal(fp_folder_of_user(FP_USER_STATE, &folder), FP_IO_OK);
    assert_string_equal(folder.text, "C:/Users/小明/AppData/Local/Footpath");
    assert_true(SetEnvironmentVariableW(L"LOCALAPPDATA", NULL));
    assert_int_equal(fp_folder_of_user(FP_USER_STATE, &folder), FP_IO_NO_HOME);
}

/* The link puts this in place of the system's function, to give all files one index as ReFS may. */
static BOOL WINAPI inform_as_refs(HANDLE handle, BY_HANDLE_FILE_INFORMATION *about) {
    typedef BOOL WINAPI inform_fn(HANDLE, BY_HANDLE_FILE_INFORMATION *);
    inform_fn *inform =
        (inform_fn *)GetProcAddress(GetModuleHandleA("kernel32.dll"), "GetFileInformationByHandle");
    const BOOL informed = inform(handle, about);
    if (getenv("AS_REFS") != NULL) {
        about->nFileIndexHigh = about->nFileIndexLow = MAXDWORD;
    }
    return informed;
}

/* NOLINTNEXTLINE(*-reserved-identifier,*-non-const-global-variables): as the linker wants it */
BOOL(WINAPI *const __wrap___imp_GetFileInformationByHandle)
(HANDLE, BY_HANDLE_FILE_INFORMATION *) = inform_as_refs;

static void files_with_one_index_are_told_apart(void **state) {
    (void)state;
    assert_int_equal(replace("one.json", "1"), FP_IO_OK);
    assert_int_equal(replace("other.json", "2"), FP_IO_OK);
    assert_int_equal(_putenv("AS_REFS=1"), 0);
    assert_int_equal(fp_file_stamp_of("one.json").identity, UINT64_MAX);
    assert_false(fp_file_same("one.json", "other.json"));
    assert_true(fp_file_same("one.json", "./ONE.json"));
    assert_int_equal(_putenv("AS_REFS="), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_slashes_separate_and_a_drive_is_a_root),
        cmocka_unit_test(a_name_may_be_in_any_script),
        cmocka_unit_test(a_path_may_be_longer_than_max_path),
        cmocka_unit_test(a_file_that_is_held_open_is_left_whole),
        cmocka_unit_test(a_save_that_cannot_be_made_changes_nothing),
        cmocka_unit_test(a_stamp_sees_a_save_of_the_same_size),
        cmocka_unit_test(files_with_one_index_are_told_apart),
        cmocka_unit_test(a_locked_folder_can_be_filled_and_removed),
        cmocka_unit_test(above_a_drive_are_the_drives),
        cmocka_unit_test(the_editor_keeps_its_files_in_local_app_data),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
