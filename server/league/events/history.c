#include "server/league/events/history.h"

#include "engine/base/memory.h"
#include "engine/ranking/round_robin.h"
#include "server/league/events/knockout.h"
#include "server/store/entries.h"

#include <stdlib.h>

struct page {
    struct db *db;
    struct entrants *entrants;
    const struct match_filter *filter;
    json_t *matches;
};

/*
 * False if the page has no room for it. Only a finished tournament was sure to play every match, so
 * only there is a missing one void.
 */
static bool offer(struct page *page, const struct meeting *meeting)
{
    const struct event_record *record = &page->entrants->record;
    const struct match_filter *filter = page->filter;
    struct judgement judgement = listing_judge(&meeting->lineup);
    if ((judgement.count == 0 && !(record->number && record->state == EVENT_FINISHED)) ||
        !listing_passes(&filter->outcomes, &judgement, meeting_seat_of(meeting, filter->bot),
                        meeting_seat_of(meeting, filter->opponent)))
        return true;
    if (json_array_size(page->matches) == filter->most)
        return false;
    json_array_append_new(
        page->matches,
        listing_describe(meeting_describe_id(page->entrants, meeting), &meeting->lineup));
    return true;
}

/* How the two bots of a pair finished in each leg. */
struct gathering {
    const struct entrants *entrants;
    int run;
    struct pair_result {
        int bots_found;
        struct finish finishes[2];
    } * legs;
};

static bool gather(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct gathering *gathering = context;
    if (leg >= entrants_legs(gathering->entrants))
        return false;
    struct pair_result *pair_result = &gathering->legs[leg];
    for (int seat = 0; seat < entrants_seats(gathering->entrants);
         seat++, pair_result->bots_found++)
        pair_result->finishes[gathering->run + seat] = result->run.finishes[seat];
    return true;
}

/* A copy is no opponent of its own, so its matches are listed only for its own sake. */
static bool wants_side(const struct entrants *entrants, const struct match_filter *filter,
                       const struct entrant *side)
{
    return !side->original || side == filter->bot || side == filter->opponent ||
           side->bot == entrants->record.focus;
}

static bool wants_pair(const struct entrants *entrants, const struct match_filter *filter,
                       const struct entrant *const pair[])
{
    bool is_distinct = entrants_seats(entrants) == 2 ? pair[0] != pair[1] : pair[0] < pair[1];
    bool has_focus = !entrants->record.focus || pair[0]->bot == entrants->record.focus ||
                     pair[1]->bot == entrants->record.focus;
    return is_distinct && has_focus && !entrants_are_twins(pair[0], pair[1]) &&
           wants_side(entrants, filter, pair[0]) && wants_side(entrants, filter, pair[1]) &&
           (!filter->bot || pair[0] == filter->bot || pair[1] == filter->bot) &&
           (!filter->opponent || pair[0] == filter->opponent || pair[1] == filter->opponent);
}

/* Returns the leg at which the page filled up, or the number of legs. */
static uint32_t list_pair(struct page *page, const struct entrant *const pair[], uint32_t leg)
{
    const struct entrants *entrants = page->entrants;
    struct meeting meeting = meeting_of_pair(entrants, pair[0], pair[1], leg);
    struct gathering gathering = {
        entrants, 0, memory_zeroed(entrants_legs(entrants), sizeof(struct pair_result))};
    for (; gathering.run < 2 / entrants_seats(entrants); gathering.run++) {
        struct pairing pairing = meeting_pairing(entrants, &meeting, gathering.run);
        results_each(page->db, &pairing, leg, gather, &gathering);
    }
    for (; meeting.leg < entrants_legs(entrants); meeting.leg++) {
        const struct pair_result *result = &gathering.legs[meeting.leg];
        memcpy(meeting.lineup.finishes, result->finishes, sizeof result->finishes);
        meeting.lineup.was_played = result->bots_found == 2;
        if (!offer(page, &meeting))
            break;
    }
    free(gathering.legs);
    return meeting.leg;
}

/* Each of these three returns the next cursor. */
static int64_t list_pairs(struct page *page)
{
    const struct entrants *entrants = page->entrants;
    uint32_t legs = entrants_legs(entrants);
    uint32_t leg = (uint32_t)(page->filter->cursor % legs);
    for (size_t index = (size_t)(page->filter->cursor / legs);
         index < entrants->count * entrants->count; index++, leg = 0) {
        const struct entrant *pair[] = {&entrants->items[index / entrants->count],
                                        &entrants->items[index % entrants->count]};
        if (wants_pair(entrants, page->filter, pair) && (leg = list_pair(page, pair, leg)) < legs)
            return (int64_t)(index * legs + leg);
    }
    return 0;
}

/* A recount may have left a table with nobody to compare. */
static bool has_a_pair(const struct lineup *lineup)
{
    const struct entrant *one = NULL;
    for (int seat = 0; seat < lineup->game->seats; seat++) {
        if (lineup->removed & seat_bit(seat))
            continue;
        if (one && one != lineup->bots[seat])
            return true;
        one = lineup->bots[seat];
    }
    return false;
}

static int64_t list_tables(struct page *page)
{
    const struct entrant *wanted[] = {page->filter->bot, page->filter->opponent};
    if (wanted[0] && wanted[1] && entrants_are_twins(wanted[0], wanted[1]))
        return 0;
    struct round_robin robin;
    entrants_begin_to_read(page->entrants, page->db, &robin);
    int64_t cursor = 0;
    for (int64_t leg = page->filter->cursor; leg < robin.legs && !cursor; leg++) {
        struct meeting meeting;
        struct result result;
        if (!meeting_at_table(&meeting, &robin, (uint32_t)leg, wanted) ||
            !has_a_pair(&meeting.lineup))
            continue;
        meeting_read_run(page->db, page->entrants, &meeting, 0, &result);
        result_finish(&result);
        cursor = offer(page, &meeting) ? 0 : leg;
    }
    round_robin_finish(&robin);
    return cursor;
}

static int64_t list_ties(struct page *page)
{
    const struct match_filter *filter = page->filter;
    struct bracket bracket;
    size_t shown = knockouts_read(page->db, &page->entrants->record, &bracket);
    bracket.seeds = page->entrants->items;
    int64_t cursor = 0;
    for (struct bout bout = {(uint32_t)(filter->cursor / TIE_MOST_MATCHES),
                             (uint32_t)(filter->cursor % TIE_MOST_MATCHES)};
         !cursor && knockout_walk(&bracket, shown, &bout); bout.match++) {
        struct meeting meeting = knockout_meeting(&bracket, &bout);
        if ((filter->tie && filter->tie != bout.tie + 1) ||
            (filter->bot && meeting_seat_of(&meeting, filter->bot) < 0) ||
            (filter->opponent && meeting_seat_of(&meeting, filter->opponent) < 0))
            continue;
        for (int run = 0; run < match_size(bracket.game) / bracket.game->seats; run++) {
            struct result result;
            meeting_read_run(page->db, page->entrants, &meeting, run, &result);
            result_finish(&result);
        }
        cursor = offer(page, &meeting) ? 0 : (int64_t)bout.tie * TIE_MOST_MATCHES + bout.match;
    }
    bracket_finish(&bracket);
    return cursor;
}

json_t *history_list(struct db *db, struct entrants *entrants, struct match_filter *filter)
{
    struct page page = {db, entrants, filter, json_array()};
    if (entrants->record.kind == EVENT_KNOCKOUT)
        filter->cursor = list_ties(&page);
    else
        filter->cursor = entrants_are_dealt(entrants) ? list_tables(&page) : list_pairs(&page);
    return page.matches;
}

static bool find_bout(struct stored_match *stored, struct db *db, const struct match_id *id)
{
    struct bracket bracket;
    struct meeting *meeting = &stored->meeting;
    size_t shown = knockouts_read(db, &stored->entrants.record, &bracket);
    bracket.seeds = stored->entrants.items;
    bool found = false;
    for (struct bout bout = {(uint32_t)(id->leg / TIE_MOST_MATCHES)};
         !found && knockout_walk(&bracket, shown, &bout); bout.match++) {
        *meeting = knockout_meeting(&bracket, &bout);
        found = meeting->leg == id->leg && meeting->named[0]->bot == id->bots[0] &&
                meeting->named[1]->bot == id->bots[1];
    }
    bracket_finish(&bracket);
    return found;
}

static bool find_meeting(struct stored_match *stored, struct db *db, const struct match_id *id)
{
    struct entrants *entrants = &stored->entrants;
    const struct entrant *named[] = {entrants_find_any(entrants, id->bots[0]),
                                     entrants_find_any(entrants, id->bots[1])};
    if (!named[0] || !named[1])
        return false;
    if (entrants->record.kind == EVENT_KNOCKOUT)
        return find_bout(stored, db, id);
    if (!entrants_are_dealt(entrants)) {
        stored->meeting = meeting_of_pair(entrants, named[0], named[1], (uint32_t)id->leg);
        return id->leg < entrants_legs(entrants);
    }
    struct round_robin robin;
    entrants_begin_to_read(entrants, db, &robin);
    bool found = id->leg < robin.legs &&
                 meeting_at_table(&stored->meeting, &robin, (uint32_t)id->leg, named);
    round_robin_finish(&robin);
    return found;
}

static void begin_match(struct stored_match *stored, struct db *db, const struct digest *secret)
{
    const struct entrants *entrants = &stored->entrants;
    const struct lineup *lineup = &stored->meeting.lineup;
    struct pairing pairing = meeting_pairing(entrants, &stored->meeting, 0);
    struct job job = {.setting = &entrants->setting};
    struct source sources[MATCH_MAX_BOTS];
    const char *names[MATCH_MAX_BOTS];
    for (int bot = 0; bot < match_size(lineup->game); bot++) {
        sources[bot] = (struct source){.hash = digest_of("", 0)}; /* a stand-in's */
        if (pairing.source_ids[bot])
            entries_read_hash(db, pairing.source_ids[bot], &sources[bot]);
        job.sources[bot] = &sources[bot];
        names[bot] = lineup->bots[bot]->name;
    }
    struct seed seed = seed_derive(secret, entrants->record.series, stored->meeting.leg, &job);
    match_init(&stored->match, &entrants->setting, seed.text, names, match_size(lineup->game));
    free(stored->match.replay.engine);
    stored->match.replay.engine = string_copy(entrants->engine);
}

static bool read_runs(struct stored_match *stored, struct db *db)
{
    stored->has_recording = true;
    for (int run = 0; run < replay_run_count(&stored->match.replay); run++) {
        struct result result;
        int64_t id = meeting_read_run(db, &stored->entrants, &stored->meeting, run, &result);
        if (!id)
            return false;
        stored->has_recording &=
            results_read_recording(db, id, stored->entrants.record.game, &result);
        match_take_result(&stored->match, run, &result);
    }
    return true;
}

bool history_read(struct stored_match *stored, struct db *db, const struct digest *secret,
                  const char *text, struct error *error)
{
    struct match_id id;
    struct event_record record;
    bool found = meeting_parse_id(&id, text) && events_find(db, id.event, &record) &&
                 entrants_read(&stored->entrants, db, &record) && find_meeting(stored, db, &id);
    if (found)
        begin_match(stored, db, secret);
    return (found && read_runs(stored, db)) ||
           REFUSE(error, "not_found",
                  "there is no match \"%.80s\"; `koth matches`, or that operation, lists them",
                  text);
}

void history_finish(struct stored_match *stored)
{
    match_finish(&stored->match);
    entrants_finish(&stored->entrants);
}
