/* Which files a trace, a table or a picture may replace. */
#include "scratch.h"

#include <formats/saving.h>
#include <formats/trace.h>
#include <unistd.h>

typedef enum allowed { NEVER, WITH_FORCE, ALWAYS } allowed;

static allowed when_replaced(const char *path, const char *input) {
    fp_message message = {""};
    if (fp_output_may_replace(path, input, false, &message)) {
        return ALWAYS;
    }
    assert_contains(message.text, path);
    return fp_output_may_replace(path, input, true, &message) ? WITH_FORCE : NEVER;
}

static void an_output_replaces_its_own_kind_and_never_a_map(void **state) {
    (void)state;
    static const struct {
        const char *path, *text;
        allowed when;
    } FILES[] = {{"empty.png", "", ALWAYS},
                 {"a.trace.json", FP_TRACE_OPENING, ALWAYS},
                 {"a.csv", FP_STEPS_OPENING, ALWAYS},
                 {"a.png", "\x89PNG " FP_PICTURE_COMMENT, ALWAYS},
                 {"a.gif", "GIF89a " FP_PICTURE_COMMENT, ALWAYS},
                 {"a.svg", FP_SVG_OPENING, ALWAYS},
                 {"b.trace.json", "{\"events\": []}", WITH_FORCE},
                 {"b.gif", "GIF89a", WITH_FORCE},
                 {"b.svg", "<svg/>", WITH_FORCE},
                 {"c.trace.json", "{\"footpath\": 1, \"map\": [", NEVER},
                 {"c.csv", "12,7\n3", NEVER},
                 {"c.png", "\x89PNG", NEVER}};
    assert_int_equal(when_replaced("none.png", NULL), ALWAYS);
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_text(FILES[i].path, FILES[i].text);
        assert_int_equal(when_replaced(FILES[i].path, "other.json"), FILES[i].when);
        assert_int_equal(when_replaced(FILES[i].path, FILES[i].path), NEVER);
    }
}

static void a_symlink_does_not_hide_a_map(void **state) {
    (void)state;
    write_text("yard.tmx", "<map/>");
    write_text("shot.png", FP_PICTURE_COMMENT);
    assert_int_equal(symlink("yard.tmx", "yard.svg"), 0);
    assert_int_equal(symlink("shot.png", "same.png"), 0);
    assert_int_equal(when_replaced("yard.svg", NULL), NEVER);
    assert_int_equal(when_replaced("same.png", "shot.png"), NEVER);
}

static void the_proposed_name_is_free_and_of_the_same_format(void **state) {
    (void)state;
    write_text("town-2.tmx", "");
    assert_string_equal(fp_unused_path("town.tmx").text, "town-3.tmx");
    assert_string_equal(fp_unused_path("a.b/c.Trace.json").text, "a.b/c-2.Trace.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_output_replaces_its_own_kind_and_never_a_map),
        cmocka_unit_test(a_symlink_does_not_hide_a_map),
        cmocka_unit_test(the_proposed_name_is_free_and_of_the_same_format),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
