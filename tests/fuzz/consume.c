#include "tests/fuzz/consume.h"

#include "engine/replay/film.h"
#include "server/cli/show.h"
#include "server/documents/describe.h"
#include "server/documents/film.h"
#include "server/documents/profile.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sample.h"

/* The store keeps a result in the same encoding, and calls what it cannot read back damage. */
static void require_storable(const struct game *game, const struct result *result)
{
    struct buffer bytes = {0};
    struct result copy;
    result_encode(result, game, &bytes);
    struct wire in = wire_open(bytes.data, bytes.size);
    result_decode(&copy, game, &in);
    REQUIRE(wire_done(&in));
    result_finish(&copy);
    buffer_finish(&bytes);
}

void consume_result(const struct game *game, struct result *result)
{
    const char *const files[] = {"One.lua", "Two.lua"};
    struct match match;
    require_storable(game, result);
    sample_match_init(&match, game, game->seats);
    match_take_result(&match, 0, result);

    json_t *description = describe_with_reports(&match, files);
    REQUIRE(description);
    json_object_set_new(json_array_get(json_object_get(description, "bots"), 0), "profile",
                        profile_describe(&match.reports[0], &(struct source){0}, "Bot.lua"));
    show_match(game, description);

    struct buffer film = {0};
    struct error error = {0};
    if (fuzz_explained(film_write(&match, files, &film_doer_here, &film, &error), &error))
        fuzz_require_json(&film);
    json_decref(description);
    buffer_finish(&film);
    match_finish(&match);
}
