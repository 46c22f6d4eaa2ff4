/* The organiser chooses which house bots play. */
#include "server/embedded/house.h"

#include "server/api/handlers/handlers.h"
#include "server/util/journal.h"

#include <stdlib.h>
#include <time.h>

struct choice {
    struct consequences *changes;
    size_t count;
};

static void finish_choice(void *scratch)
{
    free(((struct choice *)scratch)->changes);
}

static bool check_names(const struct call *call, const json_t *names, struct error *error)
{
    if (!call_config(call)->house_bots)
        return REFUSE(error, "conflict", "this server was started with no house bots");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name)
            return FAIL(error, "\"names\" must be a list of strings");
        if (!house_find(call->game, name, error))
            return false;
    }
    return config_check_opened(call_config(call), call->game, error);
}

static bool is_among(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcasecmp(json_string_value(json_array_get(names, i)), name) == 0)
            return true;
    return false;
}

static void choose(struct call *call, struct db *db, struct entry *entry, bool plays)
{
    struct choice *choice = call->scratch;
    if (entry->is_left_out != plays)
        return;
    entry->is_left_out = !plays;
    if (entry->status != ENTRY_DISQUALIFIED)
        entry->status = plays ? ENTRY_ACTIVE : ENTRY_WITHDRAWN;
    choice->changes = memory_resize(choice->changes, choice->count + 1, sizeof *choice->changes);
    choice->changes[choice->count++] = enter_change(db, call_config(call), call->game, entry);
}

static bool write_choice(struct call *call, struct db *db, struct error *error)
{
    const json_t *names = json_object_get(call->request, "names");
    if (json_is_array(names) && !check_names(call, names, error))
        return false;
    json_t *house = json_array();
    for (const struct asset *file = NULL; (file = house_next(call->game, file));) {
        struct name name;
        struct entry entry;
        name_from_path(&name, file->path);
        if (!entries_find(db, call->game, &name, &entry) || entry.account != ACCOUNT_HOUSE)
            continue;
        if (json_is_array(names))
            choose(call, db, &entry, is_among(names, entry.name));
        json_array_append_new(house, json_pack("{s:s, s:s}", "name", entry.name, "status",
                                               entry_status_name(entry.status)));
    }
    call_reply(call, "house", house);
    return true;
}

static void on_chosen(struct call *call)
{
    const struct choice *choice = call->scratch;
    for (size_t i = 0; i < choice->count; i++)
        league_follow(call->api->league, &choice->changes[i]);
    if (choice->count > 0)
        journal("house-chosen", "game=%s changed=%zu", call->game->name, choice->count);
    call_succeed(call);
}

void start_house(struct call *call)
{
    call_allocate(call, sizeof(struct choice), finish_choice);
    call_write(call, write_choice, on_chosen);
}
