#include "server/league/events/meeting.h"

#include "engine/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

struct meeting meeting_of_pair(const struct entrants *entrants, const struct entrant *first,
                               const struct entrant *second, uint32_t leg)
{
    uint64_t benched = first->is_benched | (uint64_t)second->is_benched << 1;
    return (struct meeting){
        {entrants->record.game, {first, second}, benched}, leg, {first, second}};
}

bool meeting_at_table(struct meeting *meeting, const struct round_robin *robin, uint32_t leg,
                      const struct entrant *const wanted[2])
{
    struct fixture table = round_robin_table(robin, leg);
    const uint32_t *seated = round_robin_seated(robin, &table);
    uint64_t seats[2] = {0};
    for (int i = 0; i < 2; i++) {
        for (int seat = 0; seat < robin->game->seats && wanted[i]; seat++)
            if (seated[seat] == robin->player_of[wanted[i] - robin->entrants])
                seats[i] |= seat_bit(seat);
        if (wanted[i] && !seats[i])
            return false;
    }
    *meeting = (struct meeting){listing_line_up(robin, &table), leg};
    const struct entrant **bots = meeting->lineup.bots;
    for (int i = 0; i < 2; i++) {
        for (int seat = 0; seat < robin->game->seats; seat++) {
            if (seats[i] & seat_bit(seat) && bots[seat] != wanted[i])
                meeting->named[i] = bots[seat] = wanted[i];
        }
    }
    for (int i = 0; i < 2; i++)
        meeting->named[i] = meeting->named[i] ? meeting->named[i] : bots[i];
    return true;
}

int meeting_seat_of(const struct meeting *meeting, const struct entrant *entrant)
{
    for (int seat = 0; seat < match_size(meeting->lineup.game); seat++)
        if (meeting->lineup.bots[seat] == entrant)
            return seat;
    return -1;
}

struct pairing meeting_pairing(const struct entrants *entrants, const struct meeting *meeting,
                               int run)
{
    const struct lineup *lineup = &meeting->lineup;
    struct pairing pairing = {&entrants->record};
    for (int seat = 0; seat < lineup->game->seats; seat++)
        if (!(lineup->is_dealt && lineup->benched & seat_bit(seat)))
            pairing.source_ids[seat] = lineup->bots[run + seat]->source_id;
    return pairing;
}

int64_t meeting_read_run(struct db *db, const struct entrants *entrants, struct meeting *meeting,
                         int run, struct result *result)
{
    struct pairing pairing = meeting_pairing(entrants, meeting, run);
    int64_t id = results_find(db, &pairing, meeting->leg, result);
    memcpy(meeting->lineup.finishes + run, result->run.finishes,
           (size_t)entrants_seats(entrants) * sizeof(struct finish));
    meeting->lineup.was_played = id && (run == 0 || meeting->lineup.was_played);
    return id;
}

json_t *meeting_describe_id(const struct entrants *entrants, const struct meeting *meeting)
{
    return json_sprintf("%" PRId64 "-%" PRId64 "-%" PRId64 "-%" PRIu32, entrants->record.id,
                        meeting->named[0]->bot, meeting->named[1]->bot, meeting->leg);
}

bool meeting_parse_id(struct match_id *id, const char *text)
{
    int64_t *parts[] = {&id->event, &id->bots[0], &id->bots[1], &id->leg};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *end;
        *parts[i] = strtoll(text, &end, 10);
        if (end == text || *parts[i] < 0 || *end != (i + 1 < COUNT_OF(parts) ? '-' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}
