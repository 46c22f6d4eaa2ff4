/* The names of bots and accounts. */
#include "engine/base/names.h"
#include "tests/unit/unit.h"

#define EIGHT_TIMES(text) text text text text text text text text

static struct name parsed(const char *text)
{
    struct name name;
    struct error error;
    if (!name_parse(&name, text, &error))
        fail_msg("%s", error.message);
    return name;
}

static void a_name_is_1_to_32_letters_of_any_script(void **state)
{
    static const char *const names[] = {
        "a", "R2-D2_", "Гадюка", "宇宙", "हिन्दी", EIGHT_TIMES("abcd"), EIGHT_TIMES("𐐀𐐀𐐀𐐀"),
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct name name = parsed(names[i]);
        assert_string_equal(name.text, names[i]);
    }
}

static void anything_else_is_refused(void **state)
{
    static const char *const texts[] = {
        "",
        "a b",
        "a.b",
        "../a",
        "<b>",
        "a\"",
        "a\n",
        "🚀",
        "caf\xe9",
        "a\u200db",
        "\u3164",
        "\u0301a",
        EIGHT_TIMES("abcd") "e",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct name name;
        struct error error;
        assert_false(name_parse(&name, texts[i], &error));
        assert_string_equal(error.code, "bad_name");
    }
}

static void names_that_fold_alike_share_a_key(void **state)
{
    static const char *const pairs[][2] = {
        {"Viper", "vIPER"}, {"Ｖｉｐｅｒ", "viper"}, {"Straße", "STRASSE"},
        {"ﬁre", "fire"},    {"Zoë", "Zoe\u0308"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_int_equal(strcmp(parsed(pairs[i][0]).key, parsed(pairs[i][1]).key), 0);
    assert_int_not_equal(strcmp(parsed("Zoë").key, parsed("Zoe").key), 0);
}

static void a_file_gives_its_name_less_bot_and_lua(void **state)
{
    static const char *const cases[][2] = {
        {"bots/Viper.lua", "Viper"},
        {"BOT_Viper.LUA", "Viper"},
        {"robot_Viper", "robot_Viper"},
        {"my bot v1.2.lua", "my_bot_v1_2"},
        {"caf\xe9.lua", "caf_"},
        {"bot_.lua", "bot"},
        {EIGHT_TIMES("abcd") "efg.lua", EIGHT_TIMES("abcd")},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct name name;
        name_from_path(&name, cases[i][0]);
        assert_string_equal(name.text, cases[i][1]);
    }
}

static void a_numbered_name_still_fits(void **state)
{
    struct name name = parsed("Viper");
    name_add_number(&name, 2);
    assert_string_equal(name.text, "Viper-2");
    name = parsed(EIGHT_TIMES("éééé"));
    name_add_number(&name, 1234567);
    assert_string_equal(name.text, EIGHT_TIMES("ééé") "-1234567");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_1_to_32_letters_of_any_script),
        cmocka_unit_test(anything_else_is_refused),
        cmocka_unit_test(names_that_fold_alike_share_a_key),
        cmocka_unit_test(a_file_gives_its_name_less_bot_and_lua),
        cmocka_unit_test(a_numbered_name_still_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
