#include "server/api/pairs.h"

#include "server/documents/board.h"
#include "server/league/events/publish.h"
#include "server/util/json.h"

#include <stdlib.h>

/* So much text is compressed at a time. The whole is 27 MB for a thousand bots. */
enum { PART_SIZE = 256 << 10 };

struct pairs {
    struct cache_order order;
    struct api *api;
    const struct game *game;
    int64_t event;
    struct db_task db_task;

    /* From that task. */
    struct deflated made;
    struct digest key; /* the board may have changed since it was ordered */
};

static void compress_part(struct buffer *text, struct deflated *whole)
{
    struct deflated part = deflated_of(text->data, text->size);
    buffer_append(&whole->blocks, part.blocks.data, part.blocks.size);
    checksums_add(&whole->plain, &part.plain);
    deflated_finish(&part);
    buffer_truncate(text, 0);
}

/* `text` has the board. */
static struct deflated add_pairs(struct db *db, const struct event_record *record,
                                 struct buffer *text)
{
    struct event_record ranked;
    struct entrants entrants = {0};
    struct tally tally = {0};
    if (events_find(db, record->seeded_by ? record->seeded_by : record->id, &ranked) &&
        entrants_read(&entrants, db, &ranked))
        standings_read_tally(db, &ranked, &tally);

    struct deflated whole = {.plain = CHECKSUMS_OF_NOTHING};
    json_reopen(text, "pairs");
    buffer_append_byte(text, '[');
    for (size_t bot = 0; bot < tally.count; bot++) {
        board_write_pairs_of(entrants.items, &tally, bot, text);
        if (text->size >= PART_SIZE)
            compress_part(text, &whole);
    }
    buffer_append_text(text, "]}");
    compress_part(text, &whole);
    buffer_shrink(&whole.blocks);
    tally_finish(&tally);
    entrants_finish(&entrants);
    return whole;
}

static bool make(struct db_task *db_task, struct db *db, struct error *error)
{
    struct pairs *pairs = CONTAINER_OF(db_task, struct pairs, db_task);
    struct event_record record;
    struct buffer text = {0};
    events_find(db, pairs->event, &record);
    json_t *board = publish_read_board(db, pairs->game, &record);
    json_write(board, &text);
    json_decref(board);

    struct content *plain = content_create(text.data, text.size);
    pairs->key = plain->hash;
    content_release(plain);
    pairs->made = add_pairs(db, &record, &text);
    buffer_finish(&text);
    return true;
}

static void on_made(struct db_task *db_task, const struct error *error)
{
    struct pairs *pairs = CONTAINER_OF(db_task, struct pairs, db_task);
    pairs->order.key = pairs->key;
    cache_fill(&pairs->api->cache, &pairs->order, error ? NULL : &pairs->made, error);
    deflated_finish(&pairs->made);
    free(pairs);
}

/* One that has been begun is finished and kept. */
static void on_unwanted(struct cache_order *order)
{
    struct pairs *pairs = CONTAINER_OF(order, struct pairs, order);
    if (store_withdraw(pairs->api->league->store, &pairs->db_task))
        on_made(&pairs->db_task, &(struct error){0});
}

void pairs_ask(struct api *api, const struct game *game, int64_t event, const struct digest *board,
               struct cache_request *request)
{
    if (cache_ask(&api->cache, board, request))
        return;
    struct pairs *pairs = memory_zeroed(1, sizeof *pairs);
    *pairs = (struct pairs){
        .order = {.key = *board, .unwanted = on_unwanted},
        .api = api,
        .game = game,
        .event = event,
        .db_task = {make, on_made, READ_SLOW},
    };
    cache_place(&api->cache, &pairs->order, request);
    store_read(api->league->store, &pairs->db_task);
}
