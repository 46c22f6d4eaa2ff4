#include "server/people/rename.h"

#include "engine/base/memory.h"
#include "server/documents/notes.h"
#include "server/store/metadata.h"
#include "server/store/naming.h"
#include "server/util/json.h"

#include <stdlib.h>

void renames_finish(struct renames *renames)
{
    free(renames->items);
}

static void note(struct renames *renames, const struct game *game, int64_t bot, const char *from,
                 const struct name *to)
{
    renames->items = memory_resize(renames->items, renames->count + 1, sizeof *renames->items);
    struct rename *rename = &renames->items[renames->count++];
    *rename = (struct rename){game, .to = {bot, renames->account.id}};
    memcpy(rename->from, from, NAME_SIZE);
    memcpy(rename->to.name, to->text, NAME_SIZE);
}

bool rename_account(struct renames *renames, struct db *db, const struct name *name,
                    struct error *error)
{
    int64_t holder = accounts_find(db, name);
    if (holder && holder != renames->account.id)
        return REFUSE(error, "name_taken", "the name %s is taken", name->text);
    if (!holder && !naming_check(db, NULL, name, error))
        return false;
    accounts_rename(db, renames->account.id, name);
    note(renames, NULL, 0, renames->account.name, name);
    return true;
}

bool rename_bot(struct renames *renames, struct db *db, const struct game *game,
                const struct entry *entry, const struct name *name, struct error *error)
{
    struct entry holder;
    if (entries_find(db, game, name, &holder) && holder.id != entry->id)
        return REFUSE(error, "name_taken", "there is a %s bot called %s already", game->name,
                      holder.name);
    if (!holder.id && !naming_check(db, game, name, error))
        return false;
    events_fix_order(db, entry->id);
    entries_rename(db, entry->id, name);
    note(renames, game, entry->id, entry->name, name);
    return true;
}

/* `name` is a string in a board, or any other value, which is left alone. */
static void replace(json_t *name, const struct renames *renames, const struct game *game)
{
    for (size_t i = 0; i < renames->count && json_is_string(name); i++) {
        const struct rename *rename = &renames->items[i];
        if (rename->game == game && strcmp(json_string_value(name), rename->from) == 0) {
            json_string_set(name, rename->to.name);
            return;
        }
    }
}

static void rename_in_row(json_t *row, const struct renames *renames, const struct game *game)
{
    replace(json_object_get(row, "name"), renames, game);
    replace(json_object_get(row, "copy_of"), renames, game);
    replace(json_object_get(row, "owner"), renames, NULL);
}

/* A leaderboard, or a newcomer's standing, which is a row itself. */
static void rename_in_board(json_t *board, const struct renames *renames, const struct game *game)
{
    size_t index;
    json_t *item;
    rename_in_row(board, renames, game);
    json_array_foreach (json_object_get(board, "standings"), index, item)
        rename_in_row(item, renames, game);
    json_array_foreach (json_object_get(board, "opponents"), index, item)
        rename_in_row(item, renames, game);
    json_array_foreach (json_object_get(board, "removed"), index, item)
        replace(item, renames, game);
    if (json_has(board, "notes"))
        notes_add(board);
}

void rename_in_boards(const struct renames *renames, struct db *db)
{
    struct buffer text = {0};
    for (struct event_record record = {0}; events_next_board_with(db, renames->account.id, &record);
         buffer_truncate(&text, 0)) {
        events_read_board(db, record.id, &text);
        json_t *board = json_loads(text.data, 0, NULL);
        if (!board)
            continue;
        rename_in_board(board, renames, record.game);
        buffer_truncate(&text, 0);
        json_write(board, &text);
        events_rewrite_board(db, record.id, &text);
        json_decref(board);
    }
    buffer_finish(&text);
    metadata_set(db, METADATA_RENAMES, metadata_get(db, METADATA_RENAMES) + 1);
}
