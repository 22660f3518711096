/* What a newcomer meets on opening a game's map, or files that are not all there. */
#include "town.h"

#include "files/opening.h"
#include "files/uploads.h"

#include <stdlib.h>

static void a_level_without_its_map_offers_no_repair(void **state) {
    user *at = *state;
    user_open_text(at, "orphan.json",
                   "{\"footpath\": 3, \"source\": {\"file\": \"gone.tmx\"},"
                   " \"routes\": [{\"start\": [0, 0], \"goal\": [5, 2]}]}");
    for (int tab = 0; tab < 2; tab++) {
        editor_choose_tab(app_editor(at->program), tab ? TAB_ROUTES : TAB_WATCH);
        assert_reads(at, "nothing to search until the map can be read");
        assert_does_not_see(at, "orange");
        assert_does_not_see(at, "FAIL");
    }
    write_map("gone.tmx", "orientation='orthogonal'", SHEET LAYER("name='Ground'", MEADOW));
    user_wait(at, 1);
    assert_sees(at, "Holds.");
}

static void a_second_level_that_is_given_at_once_is_named(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    write_town(SHEET LAYER("name='Walls'", MEADOW));
    write_text("b.json", "{\"footpath\": 3, \"map\": [\"..\"]}");
    receive_files(ed, ".", "tiles.png/town.tmx/notes.md/b.json");
    assert_string_equal(ed->notice.text.text,
                        "Opened town.tmx, but not b.json: one map is open at a time.");

    write_text("linked.json", "{\"footpath\": 3, \"source\": {\"file\": \"town.tmx\"}}");
    intent dropped = {0};
    add_to_intent(&dropped, "linked.json");
    add_to_intent(&dropped, "./town.tmx");
    request_intent(ed, &dropped);
    assert_string_equal(ed->notice.text.text, "Opened linked.json.");
}

static void a_page_offers_only_sizes_that_it_has_room_for(void **state) {
    user *at = *state;
    static const page_host page = {
        .largest_side = 4096, .levels_folder = "/levels/", .exports_folder = "/exports/"};
    app_editor(at->program)->host.page = &page;
    user_choose(at, "Edit", "Resize");
    user_fill(at, "Width", "5000");
    assert_reads(at, "from 1 to 4096");
}

/* The art's tiles have strong colours of their own. */
static void a_shading_has_the_same_hue_on_any_art(void **state) {
    user *at = *state;
    write_town(SHEET LAYER("name='Ground'", MEADOW));
    user_open_text(
        at, "reach.json",
        "{\"footpath\": 3, \"source\": {\"file\": \"town.tmx\", \"accept\": \"no-walls\"},"
        " \"routes\": [{\"start\": [0, 0], \"goal\": [5, 0]}]}");
    user_key(at, '3', 0);
    user_look(at);
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const rgb shown = quarter_shown(at, 1, 2, quarter);
        assert_true(shown >> 16 > (shown >> 8 & 0xFF));
        assert_true(abs((int)(shown >> 8 & 0xFF) - (int)(shown & 0xFF)) < 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOWN_TEST(a_level_without_its_map_offers_no_repair),
        TOWN_TEST(a_second_level_that_is_given_at_once_is_named),
        TOWN_TEST(a_page_offers_only_sizes_that_it_has_room_for),
        TOWN_TEST(a_shading_has_the_same_hue_on_any_art),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
