/* Rosters, as spreadsheets save them and as people spoil them. */
#include "engine/base/buffer.h"
#include "server/people/roster.h"
#include "tests/unit/unit.h"

static json_t *parsed(const char *text)
{
    struct error error;
    json_t *roster = roster_parse(text, strlen(text), NULL, NULL, &error);
    if (!roster)
        fail_msg("%s: %s", text, error.message);
    json_t *people = json_incref(json_object_get(roster, "people"));
    json_decref(roster);
    return people;
}

/* `expected` is compact JSON, with ' for ". */
static void assert_reads(const char *text, const char *expected)
{
    json_t *people = parsed(text);
    char *found = json_dumps(people, JSON_COMPACT);
    for (char *quote = found; (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_string_equal(found, expected);
    free(found);
    json_decref(people);
}

static void assert_refused(const char *text, const char *reason)
{
    struct error error;
    assert_null(roster_parse(text, strlen(text), NULL, NULL, &error));
    assert_contains(error.message, reason);
}

static void other_columns_are_kept_as_text_in_order(void **state)
{
    assert_reads("Zip,name,team,ID\n1e3,Ada,Red,007\n,Bo\n",
                 "[{'row':2,'name':'Ada','team':'Red','details':{'Zip':'1e3','ID':'007'}},"
                 "{'row':3,'name':'Bo','team':'','details':{'Zip':'','ID':''}}]");
}

static void one_column_is_enough(void **state)
{
    assert_reads("name\n\"Lovelace, Ada\"", "[{'row':2,'name':'Lovelace, Ada','details':{}}]");
}

static void every_way_of_saving_gives_the_same_person(void **state)
{
    static const struct {
        const char *text;
        int row;
    } files[] = {
        {"name;team\r\nZoë Li;A, B\r\n", 2},
        {"name\tteam\rZoë Li\tA, B", 2},
        {"name|team\nZoe\u0308 Li|A, B\n", 2},
        {"\ufeffsep=;\nname;team\nZoë Li;A, B\n", 2},
        {"\"name\";\"team\"\n\"Zoë\nLi\";\"A, B\"\n", 2},
        {" NAME\u00a0, Team \n\u00a0Zoë \u00a0Li\u200b, \"A,  B\" \n", 2},
        {"\tname\t\tteam\t\n\t\t\t\t\n\n\tZoë Li\t\tA, B\t\n\n", 4},
        {"Bots, 2026\n\"Two\nlines\"\n\nname;team\nZoë Li;A, B\n", 5},
        {"Name, and team\nname;team\nZoë Li;A, B\n", 3},
        {"Name;Bots 101\nname;team\nZoë Li;A, B\n", 3},
        {"```\n|name|team|\n|---|:-:|\n|Zoë Li|A, B|\n```\n", 4},
        {"name;team\nZoë Li;A, B\nName;TEAM\n", 2},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *expected =
            string_format("[{'row':%d,'name':'Zoë Li','team':'A, B','details':{}}]", files[i].row);
        assert_reads(files[i].text, expected);
        free(expected);
    }
}

static void a_cell_may_hold_quotes_and_lines(void **state)
{
    assert_reads("name,note\nAl \"Ace\" Wu,\"a \"\"b\"\"\n\nc\"\nBo,\n",
                 "[{'row':2,'name':'Al \\'Ace\\' Wu','details':{'note':'a \\'b\\'\\n\\nc'}},"
                 "{'row':3,'name':'Bo','details':{'note':''}}]");
}

static void a_lone_name_is_a_person_where_nobody_has_details(void **state)
{
    assert_reads("name,team\nAda,Red\n\nBo\n", "[{'row':2,'name':'Ada','team':'Red','details':{}},"
                                               "{'row':4,'name':'Bo','team':'','details':{}}]");
}

static void a_team_may_be_called_name(void **state)
{
    assert_reads("name,team\nAda,Name\n", "[{'row':2,'name':'Ada','team':'Name','details':{}}]");
}

static void a_refusal_names_the_row_and_the_cause(void **state)
{
    static const char *const files[][2] = {
        {"", "the file is empty"},
        {"Title\nname,team\n,\n", "row 2: there are no people"},
        {"Title\nwho;team\nAda;Red\n", "row 2: no column is headed \"name\" or the like, so choose "
                                       "one (--name); the headings are who, team"},
        {"name,team\nAda,Red\n\n,Red\n", "row 4: it has no name"},
        {"name,team\nLovelace, Ada,Red\n", "row 2: column 3 has no heading, but holds \"Red\""},
        {"name\nAda;Red\n", "row 2: column 2 has no heading"},
        {"name,Équipe,équipe\nAda\n", "row 1: columns 2 and 3 are both headed"},
        {"name,team\nAda,Red\nteam,name\nRed,Bo\n", "row 3: these headings differ from those of"},
        {"name,team\nAda,\"Red\nBo,Red\n", "row 2: the quote that opens column 2 is not closed"},
        {"name,team\n\"Ada,Red\nBo,\"Red\"\n", "row 2: the quote that opens column 1"},
        {"name\nA\x1b[2J\n", "row 2: the name: \"A\\x1b[2J\" holds a control character"},
        {"name,id\nAda,\a\n", "row 2: column 2: \"\\x07\" holds a control character"},
        {"name,mark\nAda,7\nTotal,7\n", "row 3: it is a total"},
        {"name,team,id\nAda,Red,7\n\nPrinted on Monday\n", "row 4: it looks like a note"},
        {"PK\3\4", "save it as \"CSV UTF-8\""},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_refused(files[i][0], files[i][1]);
}

static void each_limit_can_be_reached_but_not_passed(void **state)
{
    static const struct {
        const char *start, *piece, *end;
        size_t most;
        const char *reason;
    } limits[] = {
        {"name\n", "A\n", "", 5000, "row 5002: a roster may have at most 5000 people"},
        {"name\n", "A", "", 200, "row 2: the name: it is 201 bytes long"},
        {"name,team\nA,", "B", "", 200, "row 2: the team: it is 201 bytes long"},
        {"name,id\nA,", "7", "", 1000, "row 2: column 2: it is 1001 bytes long"},
        {"name", ",", "id\nA", 49, "row 1: it has a cell in column 51"},
        {"name\nA", " ", "", (1 << 20) - 6, "1 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct buffer text = {0};
        buffer_append_text(&text, limits[i].start);
        for (size_t count = 0; count < limits[i].most; count++)
            buffer_append_text(&text, limits[i].piece);
        char *full = string_format("%s%s", text.data, limits[i].end);
        char *over = string_format("%s%s%s", text.data, limits[i].piece, limits[i].end);
        json_decref(parsed(full));
        assert_refused(over, limits[i].reason);
        free(full);
        free(over);
        buffer_finish(&text);
    }
}

static void a_typed_name_is_tidied_in_the_same_way(void **state)
{
    static const char *const names[][2] = {
        {" Zoe\u0308\u00a0\tLi\n", "Zoë Li"}, {"", ""}, {" ", ""}};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *name = roster_tidy_name(names[i][0], &error);
        assert_string_equal(name, names[i][1]);
        free(name);
    }
    assert_null(roster_tidy_name("A\rB", &error));
    assert_null(roster_tidy_name("Zo\xeb", &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_columns_are_kept_as_text_in_order),
        cmocka_unit_test(one_column_is_enough),
        cmocka_unit_test(every_way_of_saving_gives_the_same_person),
        cmocka_unit_test(a_cell_may_hold_quotes_and_lines),
        cmocka_unit_test(a_lone_name_is_a_person_where_nobody_has_details),
        cmocka_unit_test(a_team_may_be_called_name),
        cmocka_unit_test(a_refusal_names_the_row_and_the_cause),
        cmocka_unit_test(each_limit_can_be_reached_but_not_passed),
        cmocka_unit_test(a_typed_name_is_tidied_in_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
