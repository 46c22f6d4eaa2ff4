#include "server/league/events/history.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/ranking/round_robin.h"
#include "server/documents/describe.h"
#include "server/store/entries.h"
#include "server/util/json.h"

#include <stdlib.h>

enum { MOST_MESSAGES = 5 };

static int seats_of(const struct entrants *entrants)
{
    return entrants->record.game->seats;
}

static bool is_dealt(const struct entrants *entrants)
{
    struct plan plan = event_plan(&entrants->record);
    return plan_is_dealt(&plan);
}

static uint32_t legs_of(const struct entrants *entrants)
{
    struct plan plan = event_plan(&entrants->record);
    return plan_legs(&plan, entrants->count);
}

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
    if (leg >= legs_of(gathering->entrants))
        return false;
    struct pair_result *pair_result = &gathering->legs[leg];
    for (int seat = 0; seat < seats_of(gathering->entrants); seat++, pair_result->bots_found++)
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
    bool is_distinct = seats_of(entrants) == 2 ? pair[0] != pair[1] : pair[0] < pair[1];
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
    struct gathering gathering = {entrants, 0,
                                  memory_zeroed(legs_of(entrants), sizeof(struct pair_result))};
    for (; gathering.run < 2 / seats_of(entrants); gathering.run++) {
        struct pairing pairing = meeting_pairing(entrants, &meeting, gathering.run);
        results_each(page->db, &pairing, leg, gather, &gathering);
    }
    for (; meeting.leg < legs_of(entrants); meeting.leg++) {
        const struct pair_result *result = &gathering.legs[meeting.leg];
        memcpy(meeting.lineup.finishes, result->finishes, sizeof result->finishes);
        meeting.lineup.was_played = result->bots_found == 2;
        if (!offer(page, &meeting))
            break;
    }
    free(gathering.legs);
    return meeting.leg;
}

/* Each of these two returns the next cursor. */
static int64_t list_pairs(struct page *page)
{
    const struct entrants *entrants = page->entrants;
    uint32_t legs = legs_of(entrants);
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

/* The caller finishes `result`. */
static int64_t read_run(struct db *db, const struct entrants *entrants, struct meeting *meeting,
                        int run, struct result *result)
{
    struct pairing pairing = meeting_pairing(entrants, meeting, run);
    int64_t id = results_find(db, &pairing, meeting->leg, result);
    memcpy(meeting->lineup.finishes + run, result->run.finishes,
           (size_t)seats_of(entrants) * sizeof(struct finish));
    meeting->lineup.was_played = id != 0;
    return id;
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
        read_run(page->db, page->entrants, &meeting, 0, &result);
        result_finish(&result);
        cursor = offer(page, &meeting) ? 0 : leg;
    }
    round_robin_finish(&robin);
    return cursor;
}

json_t *history_list(struct db *db, struct entrants *entrants, struct match_filter *filter)
{
    struct page page = {db, entrants, filter, json_array()};
    filter->cursor = is_dealt(entrants) ? list_tables(&page) : list_pairs(&page);
    return page.matches;
}

static bool find_meeting(struct stored_match *stored, struct db *db, const struct match_id *id)
{
    struct entrants *entrants = &stored->entrants;
    const struct entrant *named[] = {entrants_find_any(entrants, id->bots[0]),
                                     entrants_find_any(entrants, id->bots[1])};
    if (!named[0] || !named[1])
        return false;
    if (!is_dealt(entrants)) {
        stored->meeting = meeting_of_pair(entrants, named[0], named[1], (uint32_t)id->leg);
        return id->leg < legs_of(entrants);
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
        int64_t id = read_run(db, &stored->entrants, &stored->meeting, run, &result);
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

struct inquiry {
    const struct entrants *entrants;
    struct meeting meeting;
    int seat;
    char *file;
    json_int_t errors, skipped, forfeits;
    json_t *messages;
};

static void note_message(struct inquiry *inquiry, const struct buffer *message)
{
    if (message->size == 0 || json_array_size(inquiry->messages) == MOST_MESSAGES)
        return;
    json_t *text = describe_message(message, inquiry->file);
    bool is_new = true;
    for (size_t i = 0; i < json_array_size(inquiry->messages); i++)
        is_new &=
            !json_equal(text, json_object_get(json_array_get(inquiry->messages, i), "message"));
    if (is_new)
        json_array_append_new(inquiry->messages,
                              json_pack("{s:O, s:o}", "message", text, "match",
                                        meeting_describe_id(inquiry->entrants, &inquiry->meeting)));
    json_decref(text);
}

static void note_problems(struct inquiry *inquiry, const struct result *result)
{
    const struct report *report = &result->reports[inquiry->seat];
    inquiry->errors += report->errors;
    inquiry->skipped += report->skipped;
    inquiry->forfeits += result->run.finishes[inquiry->seat].forfeit != FORFEIT_NONE;
    note_message(inquiry, &report->forfeit_message);
    note_message(inquiry, &report->first_error);
}

static bool inquire(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct inquiry *inquiry = context;
    inquiry->meeting.leg = leg;
    if (leg < legs_of(inquiry->entrants))
        note_problems(inquiry, result);
    return leg < legs_of(inquiry->entrants);
}

static void inquire_of_pairs(struct inquiry *inquiry, struct db *db, const struct entrant *entrant)
{
    const struct entrants *entrants = inquiry->entrants;
    for (const struct entrant *other = entrants->items; other < entrants->items + entrants->count;
         other++) {
        if (other == entrant || other->original || entrants_are_twins(other, entrant))
            continue;
        for (inquiry->seat = 0; inquiry->seat < seats_of(entrants); inquiry->seat++) {
            inquiry->meeting = inquiry->seat ? meeting_of_pair(entrants, other, entrant, 0)
                                             : meeting_of_pair(entrants, entrant, other, 0);
            struct pairing pairing = meeting_pairing(entrants, &inquiry->meeting, 0);
            results_each(db, &pairing, 0, inquire, inquiry);
        }
        if (seats_of(entrants) == 1)
            break; /* its runs are the same against everybody */
    }
}

/* A stand-in has played for one that was benched, and its problems are nobody's. */
static void inquire_of_tables(struct inquiry *inquiry, struct db *db,
                              const struct round_robin *robin, const struct entrant *entrant)
{
    for (uint32_t leg = 0; leg < robin->legs && !entrant->is_benched; leg++) {
        struct result result;
        if (!meeting_at_table(&inquiry->meeting, robin, leg,
                              (const struct entrant *[]){entrant, NULL}))
            continue;
        inquiry->seat = meeting_seat_of(&inquiry->meeting, entrant);
        if (read_run(db, inquiry->entrants, &inquiry->meeting, 0, &result))
            note_problems(inquiry, &result);
        result_finish(&result);
    }
}

json_t *history_problems(struct db *db, struct entrants *entrants, const struct entrant *entrant)
{
    struct inquiry inquiry = {.entrants = entrants,
                              .file = string_format("%s.lua", entrant->name),
                              .messages = json_array()};
    if (is_dealt(entrants)) {
        struct round_robin robin;
        entrants_begin_to_read(entrants, db, &robin);
        inquire_of_tables(&inquiry, db, &robin, entrant);
        round_robin_finish(&robin);
    } else {
        inquire_of_pairs(&inquiry, db, entrant);
    }
    free(inquiry.file);
    return json_pack("{s:I, s:I, s:I, s:o}", "errors", inquiry.errors, "skipped", inquiry.skipped,
                     "forfeits", inquiry.forfeits, "messages", inquiry.messages);
}
