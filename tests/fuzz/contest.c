#include "tests/fuzz/contest.h"

#include "server/util/files.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/idle_pool.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_DATABASE = 16 << 20 };

/* SQLite finds this one first. Waiting for the disk would take most of the time. */
int fdatasync(int descriptor) /* NOLINT(readability-inconsistent-declaration-parameter-name) */
{
    return 0;
}

/* Tokens and seeds repeat, so that an input does the same each time. */
static uint8_t chance[randombytes_SEEDBYTES];

static void draw_bytes(void *out, size_t size)
{
    sodium_increment(chance, sizeof chance);
    randombytes_buf_deterministic(out, size, chance);
}

static uint32_t draw_number(void)
{
    uint32_t number;
    draw_bytes(&number, sizeof number);
    return number;
}

static void fix_chance(bool is_new_database)
{
    static randombytes_implementation repeatable = {.random = draw_number, .buf = draw_bytes};
    randombytes_set_implementation(&repeatable);
    memset(chance, is_new_database, sizeof chance);
}

struct founding {
    struct db_task db_task;
    struct token *organiser;
};

static bool add_organiser(struct db_task *db_task, struct db *db, struct error *error)
{
    accounts_add_built_in(db, 1);
    *CONTAINER_OF(db_task, struct founding, db_task)->organiser =
        accounts_issue_token(db, ACCOUNT_ORGANISER);
    return true;
}

static void configure(struct config *config)
{
    config_init(config);
    free(config->data);
    config->data = fuzz_path("data");
    config->house_bots = config->schedule.nightly = false;
    for (size_t i = 0; i < registry_count(); i++) {
        config->games[i].enabled = true;
        config->games[i].games = 1;
    }
}

static bool is_ranking(const struct contest *contest)
{
    LIST_EACH (struct event, event, &contest->league.events)
        if (event->work_item.is_under_way)
            return true;
    return false;
}

static bool is_working(const struct contest *contest)
{
    return contest->loop.active_reqs.count > 0 || is_ranking(contest);
}

static void settle(struct contest *contest, bool with_tournaments)
{
    do {
        while (is_working(contest))
            uv_run(&contest->loop, UV_RUN_ONCE);
    } while (idle_pools_answer(with_tournaments) || is_working(contest));
}

void contest_open(struct contest *contest, const struct buffer *database, struct token *organiser)
{
    struct founding founding = {{add_organiser}, organiser};
    struct error error;
    char *path = fuzz_path("data/" STORE_DATABASE);
    *contest = (struct contest){0};
    fix_chance(database->size == 0);
    configure(&contest->config);
    REQUIRE(folder_create(contest->config.data, 0700, &error) &&
            file_write(path, database, &error));
    free(path);

    uv_loop_init(&contest->loop);
    contest->store = store_open(&contest->loop, contest->config.data, &error);
    REQUIRE(contest->store);
    REQUIRE(database->size > 0 || store_write_now(contest->store, &founding.db_task, &error));
    REQUIRE(
        league_init(&contest->league, &contest->loop, &contest->config, contest->store, &error));
    contest->front =
        (struct front){&contest->loop, &contest->config, .gate.config = &contest->config};
    api_start(&contest->front.api, &contest->league);
    settle(contest, false);
}

void contest_close(struct contest *contest, struct buffer *database)
{
    struct error error;
    api_stop(&contest->front.api);
    league_stop(&contest->league);
    uv_run(&contest->loop, UV_RUN_DEFAULT);
    league_finish(&contest->league);
    store_close(contest->store);
    api_finish(&contest->front.api);
    site_finish(&contest->front.site);
    REQUIRE(contest->front.api.budget.used == 0);
    REQUIRE(uv_loop_close(&contest->loop) == 0);

    char *path = fuzz_path("data/" STORE_DATABASE);
    REQUIRE(!database || file_read(path, LARGEST_DATABASE, database, &error));
    free(path);
    fuzz_remove(contest->config.data);
    config_finish(&contest->config);
}

static void respond(struct call *call)
{
    struct buffer *line = call->transport;
    REQUIRE(line->size == 0);
    REQUIRE(!call->has_failed || strcmp(call->error.code, "internal") != 0);
    REQUIRE(output_read_into(&call->output, SIZE_MAX, line));
    if (call_is_bare(call)) {
        buffer_truncate(line, 0);
        buffer_append_text(line, "{\"ok\":true}\n");
    }
}

json_t *contest_ask(struct contest *contest, struct buffer *request)
{
    struct buffer line = {0};
    json_t *asked = json_loadb(buffer_text(request), request->size, 0, NULL);
    json_t *id = json_object_get(asked, "id");
    const char *queried = json_string_value(json_object_get(asked, "get"));
    struct call *call =
        call_create(&contest->front.api, (struct peer){"127.0.0.1", true}, respond, &line);
    if (queried)
        call_start_query(call, queried, json_incref(asked));
    else
        call_start(call, NULL, request);
    buffer_finish(request);
    settle(contest, false);
    REQUIRE(strcspn(buffer_text(&line), "\n") + 1 == line.size);
    size_t flags = JSON_ALLOW_NUL | (id ? 0 : JSON_DECODE_INT_AS_REAL); /* an id may be any size */
    json_t *reply = json_loadb(buffer_text(&line), line.size, flags, NULL);
    REQUIRE(json_is_boolean(json_object_get(reply, "ok")));
    REQUIRE(!id || queried || json_equal(id, json_object_get(reply, "id")));
    json_decref(asked);
    buffer_finish(&line);
    return reply;
}

void contest_settle(struct contest *contest)
{
    settle(contest, false);
}

void contest_finish_events(struct contest *contest)
{
    settle(contest, true);
}
