#include "server/api/handlers/lookup.h"

#include "engine/source/modules.h"
#include "server/store/events/tournaments.h"
#include "server/store/people/members.h"

#include <inttypes.h>

enum { USUAL_PAGE = 50, LARGEST_PAGE = 500 };

bool lookup_bot(struct call *call, struct db *db, const char *key, struct entry *entry,
                struct error *error)
{
    struct name name;
    return name_parse(&name, call_text(call, key), error) &&
           (entries_find(db, call->game, &name, entry) ||
            REFUSE(error, "not_found", "there is no %s bot called %s", call->game->name,
                   name.text));
}

static bool lookup_member(struct call *call, struct db *db, struct account *account,
                          struct error *error)
{
    account->member = json_get_integer(call->request, "member");
    json_t *member = members_read(db, account->member);
    bool is_found = json_get_integer(member, "account") == account->id;
    json_decref(member);
    return is_found ||
           REFUSE(error, "not_found", "%s has no member %" PRId64, account->name, account->member);
}

bool lookup_account(struct call *call, struct db *db, struct account *account, struct error *error)
{
    struct name name;
    if (!name_parse(&name, call_text(call, "name"), error))
        return false;
    if (!accounts_read(db, accounts_find(db, &name), account) || account->id == ACCOUNT_HOUSE ||
        account->is_erased)
        return REFUSE(error, "not_found", "nobody has registered as %s", name.text);
    if (account->id == ACCOUNT_ORGANISER)
        return REFUSE(error, "forbidden",
                      "the organiser's own account cannot be changed; for a new token, delete "
                      "admin.token and restart the server");
    return !json_has(call->request, "member") || lookup_member(call, db, account, error);
}

bool lookup_opponent(struct call *call, struct db *db, struct entry *entry, struct source *source,
                     struct error *error)
{
    if (!json_has(call->request, "opponent"))
        return FAIL(error, "%s needs \"opponent\", the name of a bot", call->game->name);
    return lookup_bot(call, db, "opponent", entry, error) &&
           ((entry->status == ENTRY_ACTIVE &&
             entries_read_source(db, entry->id, entry->version, source)) ||
            REFUSE(error, "not_found", "%s is %s", entry->name, entry_status_name(entry->status)));
}

bool lookup_may_read(const struct call *call, int64_t account)
{
    return account == call->caller.id || account == ACCOUNT_HOUSE;
}

bool lookup_tournament(struct call *call, struct db *db, struct event_record *record,
                       struct error *error)
{
    if (!json_has(call->request, "tournament")) {
        tournaments_find_front(db, call->game, record);
        return true;
    }
    int64_t number = json_get_integer(call->request, "tournament");
    return (tournaments_find(db, number, record) &&
            (!call->game || registry_same_game(record->game, call->game))) ||
           REFUSE(error, "not_found", "there is no %s%stournament %" PRId64,
                  call->game ? call->game->name : "", call->game ? " " : "", number);
}

bool lookup_round(struct call *call, struct db *db, struct round_record *round, struct error *error)
{
    const char *name = call_text(call, "round");
    if (!json_has(call->request, "round"))
        return (config_of_game(call_config(call), call->game)->enabled &&
                rounds_find_close(db, call->game, round)) ||
               config_check_opened(call_config(call), call->game, error);
    return config_check_round(call_config(call), name, error) && rounds_find(db, name, round) &&
           (!call->game || rounds_plays(db, round->id, call->game) ||
            REFUSE(error, "not_found", "%s does not play %s", round->name, call->game->name));
}

bool lookup_check_finished(const struct event_record *record, struct error *error)
{
    return !record->id || record->state == EVENT_FINISHED ||
           REFUSE(error, "not_found", "tournament %" PRId64 " has no leaderboard: it is %s%s",
                  record->number, event_state_name(record->state),
                  record->state == EVENT_CANCELLED && record->game->script
                      ? ". If the game failed, koth admin faults says where"
                      : "");
}

bool lookup_check_ranked(const struct event_record *record, struct error *error)
{
    return record->kind != EVENT_KNOCKOUT
               ? lookup_check_finished(record, error)
               : REFUSE(error, "conflict",
                        "tournament %" PRId64 " is a knock-out, which ranks nobody",
                        record->number);
}

bool lookup_check_revealed(const struct event_record *record, struct error *error)
{
    return !record->is_hidden ||
           REFUSE(error, "hidden",
                  "tournament %" PRId64 " is hidden until the organiser reveals it",
                  record->number);
}

size_t lookup_page_size(const struct call *call)
{
    int64_t asked = json_get_integer(call->request, "limit");
    if (asked == 0)
        return USUAL_PAGE;
    return asked < LARGEST_PAGE ? (size_t)asked : LARGEST_PAGE;
}

bool lookup_format(const struct call *call, const char *other, bool *is_other, struct error *error)
{
    const char *format = call_text(call, "format");
    *is_other = strcmp(format, other) == 0;
    return *is_other || !*format || strcmp(format, "json") == 0 ||
           FAIL(error, "\"format\" must be json or %s", other);
}

bool lookup_source(const struct call *call, const struct name *bot, struct source *source,
                   struct error *error)
{
    const char *text = call_text(call, "source");
    struct limits limits = setting_limits(&config_of_game(call_config(call), call->game)->setting);
    char *file = string_format("%s.lua", bot->text[0] ? bot->text : "bot");
    bool is_whole = source_decode(source, text, strlen(text), (size_t)limits.source, error) &&
                    modules_gather(source, file, NULL, (size_t)limits.source, error);
    free(file);
    return is_whole;
}
