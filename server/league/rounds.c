#include "server/league/rounds.h"

#include "server/league/closing.h"
#include "server/league/enter.h"
#include "server/store/events/standings.h"
#include "server/store/events/tournaments.h"
#include "server/store/people/accounts.h"
#include "server/util/json.h"

#include <inttypes.h>

void league_adopt_rounds(struct db *db, const struct config *config, int64_t now)
{
    rounds_adopt(db, config, closing_of_schedule(db, config), now);
}

/* A round in one game, beside the last time that it was played there. */
struct sitting {
    struct event_record earlier;
    bool stands; /* there was such a time, and it was not cancelled */
    struct field field;
};

static struct sitting find_sitting(struct db *db, const struct game *game,
                                   const struct round_record *round)
{
    struct sitting sitting;
    sitting.stands = tournaments_find_latest(db, game, round->id, &sitting.earlier) &&
                     sitting.earlier.state != EVENT_CANCELLED;
    sitting.field = (struct field){game, round->cut_off, round->id, sitting.earlier.id};
    return sitting;
}

/* A match's seed changes with each source. Bots that play alone all meet the same ones. */
static bool needs_fresh_seeds(struct db *db, const struct sitting *sitting, int64_t now)
{
    if (!sitting->earlier.id || sitting->earlier.game->seats != 1)
        return false;
    int64_t shown_at = tournaments_seeds_shown_at(db, &sitting->earlier);
    return shown_at && fields_last_change(db, &sitting->field, now) >= shown_at;
}

static bool has_changes(struct db *db, const struct field *field, int64_t now)
{
    json_t *changes = fields_list_changes(db, field, now);
    bool has_any = json_array_size(changes) > 0;
    json_decref(changes);
    return has_any;
}

/*
 * For the same deadline, all is as it was but the entries that differ. After the deadline has moved
 * on, or the round was cancelled, only the seeds are.
 */
bool league_enter_round(struct db *db, const struct config *config, const struct game *game,
                        const struct round_record *round, int64_t now, struct event_record *record,
                        struct error *error)
{
    struct sitting sitting = find_sitting(db, game, round);
    const struct event_record *earlier = &sitting.earlier;
    bool is_final = round_is_close(round);
    bool is_same_deadline = sitting.stands && earlier->cut_off >= round->deadline;
    int64_t cut_off = is_final ? now : round->deadline;
    if (sitting.stands && !has_changes(db, &sitting.field, now)) {
        if (!is_same_deadline || is_final)
            tournaments_postpone(db, earlier->id, cut_off);
        return REFUSE(error, "conflict", "tournament %" PRId64 " has these very entrants",
                      earlier->number);
    }
    *record = enter_draft(db, config, game, is_final ? EVENT_FINAL : EVENT_ROUND);
    record->round = round->id;
    record->cut_off = record->front_at = cut_off;
    record->is_reseeded = needs_fresh_seeds(db, &sitting, now);
    if (earlier->id && !record->is_reseeded)
        record->series = earlier->series;
    if (is_same_deadline) {
        record->setting = events_renew_setting(db, earlier->setting);
        record->games = earlier->games;
        record->sample = earlier->sample;
        record->order = earlier->order;
        record->cut_off = earlier->cut_off;
        record->front_at = earlier->front_at;
        record->turn = earlier->turn;
    } else {
        sitting.field.earlier = 0;
    }
    return enter_field(db, config, record, &sitting.field, now, error);
}

static bool is_among(const json_t *row, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *other = json_array_get(rows, i);
        if (json_get_integer(row, "tournament") == json_get_integer(other, "tournament") &&
            strcmp(json_get_text(row, "account"), json_get_text(other, "account")) == 0)
            return true;
    }
    return false;
}

static json_t *describe(struct db *db, const struct event_record *result, int64_t id,
                        bool has_fresh_seeds)
{
    struct account account;
    accounts_read(db, id, &account);
    json_t *row = events_describe(result);
    json_object_set_new(row, "account", json_string(account.name));
    json_object_set_new(row, "people", standings_name_people(db, result->id, id));
    json_object_set_new(row, "fresh_seeds", json_boolean(has_fresh_seeds));
    return row;
}

void affected_add(json_t *affected, struct db *db, const struct event_record *result,
                  int64_t account)
{
    json_t *row = describe(db, result, account, false);
    if (!is_among(row, affected))
        json_array_append(affected, row);
    json_decref(row);
}

void affected_add_round(json_t *affected, struct db *db, const struct game *game,
                        const struct round_record *round, int64_t now)
{
    struct sitting sitting = find_sitting(db, game, round);
    if (!sitting.stands || !round->deadline)
        return;
    bool has_fresh_seeds = needs_fresh_seeds(db, &sitting, now);
    json_t *changes = fields_list_changes(db, &sitting.field, now);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        int64_t account = json_get_integer(json_array_get(changes, i), "account");
        json_array_append_new(affected, describe(db, &sitting.earlier, account, has_fresh_seeds));
    }
    json_decref(changes);
}

json_t *affected_list(struct db *db, const struct config *config, const json_t *known, int64_t now)
{
    struct round_list rounds;
    rounds_list(db, &rounds);
    json_t *affected = json_array();
    for (const struct round_record *round = rounds.items; round < rounds.items + rounds.count;
         round++)
        for (size_t i = 0; i < registry_count() && !round->is_settled; i++)
            if (config->games[i].enabled && rounds_plays(db, round->id, registry_game(i)))
                affected_add_round(affected, db, registry_game(i), round, now);
    for (size_t i = json_array_size(affected); i-- > 0;)
        if (is_among(json_array_get(affected, i), known))
            json_array_remove(affected, i);
    return affected;
}
