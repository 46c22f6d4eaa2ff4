#include "server/league/events/knockout.h"

#include "server/documents/ties.h"

struct meeting knockout_meeting(const struct bracket *bracket, const struct bout *bout)
{
    struct meeting meeting = {{bracket->game}, bracket_leg(bracket, bout)};
    bracket_seat(bracket, bout, meeting.lineup.bots);
    memcpy(meeting.named, meeting.lineup.bots, sizeof meeting.named);
    return meeting;
}

void knockout_settle_known(struct bracket *bracket, struct db *db, const struct entrants *entrants)
{
    bracket_take_back(bracket);
    for (struct bout bout; bracket_next(bracket, &bout);) {
        struct meeting meeting = knockout_meeting(bracket, &bout);
        struct pairing pairing = meeting_pairing(entrants, &meeting, bout.run);
        struct result result;
        if (results_find(db, &pairing, meeting.leg, &result))
            bracket_settle(bracket, &bout, &result.run);
        result_finish(&result);
    }
    bracket_take_back(bracket);
}

bool knockout_walk(const struct bracket *bracket, size_t shown, struct bout *bout)
{
    if (bout->tie < shown && bout->match >= bracket->ties[bout->tie].matches)
        *bout = (struct bout){bout->tie + 1};
    return bout->tie < shown;
}

struct stored_knockout {
    struct entrants entrants;
    struct bracket bracket;
};

static json_t *name_bout(const void *context, const struct bout *bout)
{
    const struct stored_knockout *stored = context;
    struct meeting meeting = knockout_meeting(&stored->bracket, bout);
    return meeting_describe_id(&stored->entrants, &meeting);
}

json_t *knockout_describe(struct db *db, const struct event_record *record)
{
    struct stored_knockout stored;
    entrants_read(&stored.entrants, db, record);
    size_t shown = knockouts_read(db, record, &stored.bracket);
    stored.bracket.seeds = stored.entrants.items;
    json_t *ties = ties_describe(&stored.bracket, shown, name_bout, &stored);
    bracket_finish(&stored.bracket);
    entrants_finish(&stored.entrants);
    return ties;
}
