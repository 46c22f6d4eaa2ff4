/* A roster's file. Whoever is read from it must have a tidy name, and come in the file's order. */
#include "server/people/roster.h"

#include "server/people/identify.h"
#include "server/util/json.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void require_tidy(const char *name)
{
    struct error error;
    char *again = roster_tidy_name(name, &error);
    REQUIRE(again && strcmp(again, name) == 0);
    free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error = {0};
    json_t *roster = roster_parse((const char *)data, size, NULL, NULL, &error);
    if (!fuzz_explained(roster != NULL, &error))
        return 0;
    json_t *none = json_array();
    fuzz_explained(identify(roster, none, NAMESAKES_SAME, &error), &error);
    json_decref(none);
    const json_t *people = json_object_get(roster, "people");
    int64_t last_row = 1;
    for (size_t i = 0; i < json_array_size(people); i++) {
        const json_t *person = json_array_get(people, i);
        REQUIRE(json_get_integer(person, "row") > last_row && *json_get_text(person, "name"));
        last_row = json_get_integer(person, "row");
        require_tidy(json_get_text(person, "name"));
        require_tidy(json_get_text(person, "team"));
    }
    fuzz_require_writable(roster);
    return 0;
}
