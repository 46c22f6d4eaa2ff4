/* The operation that shows a tournament's board. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/api/pairs.h"
#include "server/documents/export.h"
#include "server/league/events/publish.h"

struct showing {
    struct call *call;
    uint64_t edition; /* the league's, before the board was read */
    int64_t event;
    struct cache_request pairs;
};

static void finish_showing(void *scratch)
{
    cache_withdraw(&((struct showing *)scratch)->pairs);
}

static bool is_json(const struct call *call)
{
    const char *format = call_text(call, "format");
    return !*format || strcmp(format, "json") == 0;
}

static bool read_board(struct call *call, struct db *db, struct error *error)
{
    struct showing *showing = call->scratch;
    struct event_record record;
    bool is_csv = strcmp(call_text(call, "format"), "csv") == 0;
    bool is_markdown = strcmp(call_text(call, "format"), "markdown") == 0;
    if (!lookup_tournament(call, db, &record, error) || !lookup_check_revealed(&record, error) ||
        !lookup_check_finished(&record, error))
        return false;
    if (!is_csv && !is_markdown && !is_json(call))
        return FAIL(error, "\"format\" must be json, csv or markdown");

    struct buffer text = {0};
    json_t *board = publish_read_board(db, call->game, &record);
    if (is_csv) {
        export_csv(board, &text);
        call_set_document(call, "text", DOCUMENT_TEXT, "text/csv; charset=utf-8", &text);
    } else if (is_markdown) {
        export_markdown(board, &text);
        call_set_document(call, "text", DOCUMENT_TEXT, "text/markdown; charset=utf-8", &text);
    } else {
        json_write(board, &text);
        call_set_document(call, "leaderboard", DOCUMENT_JSON, JSON_MEDIA_TYPE, &text);
    }
    json_decref(board);
    showing->event = record.id;
    return true;
}

static void set_board(struct call *call, struct content *board)
{
    call->document = (struct document){"leaderboard", JSON_MEDIA_TYPE, board};
    output_add_content(&call->document.body, board);
}

static void on_pairs(struct cache_request *request, struct content *content,
                     const struct error *error)
{
    struct call *call = CONTAINER_OF(request, struct showing, pairs)->call;
    call->abandon = NULL;
    if (content) {
        set_board(call, content);
        call_succeed(call);
    } else {
        call->error = *error;
        call_fail(call);
    }
}

/* The call has the board. One with pairs takes its place, if that was asked for. */
static void show(struct call *call)
{
    struct showing *showing = call->scratch;
    if (!call->respond || !is_json(call) || !json_get_flag(call->request, "pairs")) {
        call_succeed(call);
        return;
    }
    struct digest board = call->document.content->hash;
    output_finish(&call->document.body);
    call->document = (struct document){0};
    call->abandon = call_fail;
    showing->pairs.done = on_pairs;
    pairs_ask(call->api, call->game, showing->event, &board, &showing->pairs);
}

static void on_front_read(struct call *call)
{
    const struct showing *showing = call->scratch;
    struct league_game *game = league_game(call->api->league, call->game);
    if (!game->board || game->board_edition < showing->edition) {
        content_release(game->board);
        game->board = content_hold(call->document.content);
        game->board_edition = showing->edition;
        game->board_event = showing->event;
    }
    show(call);
}

/* The board that is on show is what a crowd asks for, so it is kept until it may change. */
void start_leaderboard(struct call *call)
{
    const struct league *league = call->api->league;
    const struct league_game *game = league_game(call->api->league, call->game);
    struct showing *showing = call_allocate(call, sizeof *showing, finish_showing);
    *showing = (struct showing){call, league->edition, game->board_event};
    if (json_has(call->request, "tournament") || !is_json(call)) {
        call_read(call, read_board, show);
    } else if (!game->board || game->board_edition != league->edition) {
        call_read(call, read_board, on_front_read);
    } else {
        set_board(call, game->board);
        show(call);
    }
}
