#include "tests/fuzz/founding.h"

#include "server/util/json.h"
#include "tests/fuzz/fuzz.h"

/* Takes over `request`, and gives the token in the reply, if there is one. */
static struct token ask(struct contest *contest, json_t *request)
{
    struct buffer line = {0};
    struct token token;
    json_write(request, &line);
    json_t *reply = contest_ask(contest, &line);
    REQUIRE(json_get_flag(reply, "ok"));
    snprintf(token.text, sizeof token.text, "%s", json_get_text(reply, "token"));
    json_decref(reply);
    json_decref(request);
    contest_finish_events(contest);
    return token;
}

static void found_game(struct contest *contest, const struct founders *founders, const char *game)
{
    static const char *const bots[] = {"Ant", "Bee", "Axe"};
    for (size_t i = 0; i < COUNT_OF(bots); i++)
        ask(contest, json_pack("{s:s, s:s, s:s, s:s, s:o}", "op", "submit", "token",
                               founders->authors[i % 2].text, "game", game, "name", bots[i],
                               "source", json_sprintf("-- %zu", i)));
    ask(contest,
        json_pack("{s:s, s:s, s:s}", "op", "run", "token", founders->organiser.text, "game", game));
}

void founding_write(struct buffer *database, struct founders *founders)
{
    struct contest contest;
    json_object_seed(1);
    contest_open(&contest, database, &founders->organiser);
    founders->authors[0] = ask(&contest, json_pack("{s:s, s:s}", "op", "register", "name", "a"));
    founders->authors[1] = ask(&contest, json_pack("{s:s, s:s}", "op", "register", "name", "b"));
    for (size_t i = 0; i < registry_count(); i++)
        found_game(&contest, founders, registry_game(i)->name);
    contest_close(&contest, database);
}
