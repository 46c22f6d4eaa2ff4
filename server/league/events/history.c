#include "server/league/events/history.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/ranking/round_robin.h"
#include "server/documents/describe.h"
#include "server/store/entries.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

/* A match's id is its event, its two bots in seat order, and its leg. */
#define ID_FORMAT "%" PRId64 "-%" PRId64 "-%" PRId64 "-%" PRIu32
enum { ID_EVENT, ID_FIRST_BOT, ID_LEG = ID_FIRST_BOT + MATCH_MAX_RUNS, ID_PARTS };

enum { MOST_MESSAGES = 5 };

static int seats_of(const struct entrants *entrants)
{
    return entrants->record.game->seats;
}

static uint32_t legs_of(const struct entrants *entrants)
{
    return round_robin_legs(entrants->record.game, entrants->record.games);
}

/* Run 0 of a duel seats both bots. Otherwise run k is that of bot k. */
static struct pairing pairing_of(const struct entrants *entrants,
                                 const struct entrant *const pair[], int run)
{
    return entrants_pairing(entrants, pair[run], pair[1]);
}

/* How the two bots of a pair finished in each leg. */
struct gathering {
    const struct entrants *entrants;
    int run;
    struct pair_result *legs;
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

/* Only a finished tournament was sure to play every match, so only there is a missing one void. */
static bool wants_verdict(const struct entrants *entrants, const struct match_filter *filter,
                          const struct entrant *const pair[], struct judgement verdict)
{
    bool is_whole = entrants->record.number && entrants->record.state == EVENT_FINISHED;
    return (verdict.counts || is_whole) &&
           listing_passes(&filter->outcomes, verdict, pair[1] == filter->bot);
}

static json_t *match_id(const struct entrants *entrants, const struct entrant *const pair[],
                        uint32_t leg)
{
    return json_sprintf(ID_FORMAT, entrants->record.id, pair[0]->bot, pair[1]->bot, leg);
}

/* Returns the leg at which the page filled up, or the number of legs. */
static uint32_t list_pair(struct db *db, const struct entrants *entrants,
                          const struct match_filter *filter, const struct entrant *const pair[],
                          uint32_t leg, json_t *page)
{
    struct gathering gathering = {entrants, 0,
                                  memory_zeroed(legs_of(entrants), sizeof(struct pair_result))};
    for (; gathering.run < MATCH_MAX_RUNS / seats_of(entrants); gathering.run++) {
        struct pairing pairing = pairing_of(entrants, pair, gathering.run);
        results_each(db, &pairing, leg, gather, &gathering);
    }
    for (; leg < legs_of(entrants); leg++) {
        if (!wants_verdict(entrants, filter, pair, listing_judge(pair, &gathering.legs[leg])))
            continue;
        if (json_array_size(page) == filter->most)
            break;
        json_array_append_new(page,
                              listing_describe(match_id(entrants, pair, leg), entrants->record.game,
                                               pair, &gathering.legs[leg]));
    }
    free(gathering.legs);
    return leg;
}

json_t *history_list(struct db *db, const struct entrants *entrants, struct match_filter *filter)
{
    json_t *page = json_array();
    uint32_t legs = legs_of(entrants);
    uint32_t leg = (uint32_t)(filter->cursor % legs);
    size_t index = (size_t)(filter->cursor / legs);
    for (filter->cursor = 0; index < entrants->count * entrants->count && !filter->cursor;
         index++, leg = 0) {
        const struct entrant *pair[] = {&entrants->items[index / entrants->count],
                                        &entrants->items[index % entrants->count]};
        if (wants_pair(entrants, filter, pair) &&
            (leg = list_pair(db, entrants, filter, pair, leg, page)) < legs)
            filter->cursor = (int64_t)(index * legs + leg);
    }
    return page;
}

struct finding {
    uint32_t leg;
    int64_t id; /* 0 until found */
    struct result result;
};

static bool take_leg(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct finding *finding = context;
    if (leg == finding->leg) {
        *finding = (struct finding){leg, id, *result};
        *result = (struct result){0};
    }
    return false;
}

static bool parse_id(const char *id, int64_t parts[ID_PARTS])
{
    for (int i = 0; i < ID_PARTS; i++) {
        char *end;
        parts[i] = strtoll(id, &end, 10);
        if (end == id || parts[i] < 0 || *end != (i + 1 < ID_PARTS ? '-' : '\0'))
            return false;
        id = end + 1;
    }
    return true;
}

static void begin_match(struct stored_match *stored, struct db *db, const struct digest *secret,
                        uint32_t leg)
{
    const struct entrants *entrants = &stored->entrants;
    struct source sources[MATCH_MAX_RUNS];
    const char *names[MATCH_MAX_RUNS];
    for (int bot = 0; bot < MATCH_MAX_RUNS; bot++) {
        entries_read_hash(db, stored->pair[bot]->source_id, &sources[bot]);
        names[bot] = stored->pair[bot]->name;
    }
    struct job job = {.setting = &entrants->setting, .sources = {&sources[0], &sources[1]}};
    struct seed seed = seed_derive(secret, entrants->record.series, leg, &job);
    match_init(&stored->match, &entrants->setting, seed.text, names, MATCH_MAX_RUNS);
    free(stored->match.replay.engine);
    stored->match.replay.engine = string_copy(entrants->engine);
}

static bool read_runs(struct stored_match *stored, struct db *db, uint32_t leg)
{
    stored->has_recording = true;
    for (int run = 0; run < replay_run_count(&stored->match.replay); run++) {
        struct pairing pairing = pairing_of(&stored->entrants, stored->pair, run);
        struct finding finding = {.leg = leg};
        results_each(db, &pairing, leg, take_leg, &finding);
        if (!finding.id)
            return false;
        stored->has_recording &=
            results_read_recording(db, finding.id, stored->entrants.record.game, &finding.result);
        match_take_result(&stored->match, run, &finding.result);
    }
    return true;
}

bool history_read(struct stored_match *stored, struct db *db, const struct digest *secret,
                  const char *id, struct error *error)
{
    int64_t parts[ID_PARTS];
    struct event_record record;
    bool found = parse_id(id, parts) && events_find(db, parts[ID_EVENT], &record);
    if (found)
        events_include_removed(db, &record);
    found = found && entrants_read(&stored->entrants, db, &record) &&
            parts[ID_LEG] < legs_of(&stored->entrants);
    for (int bot = 0; bot < MATCH_MAX_RUNS && found; bot++) {
        stored->pair[bot] = entrants_find(&stored->entrants, parts[ID_FIRST_BOT + bot]);
        found = stored->pair[bot] != NULL;
    }
    if (found) {
        begin_match(stored, db, secret, (uint32_t)parts[ID_LEG]);
        found = read_runs(stored, db, (uint32_t)parts[ID_LEG]);
    }
    return found ||
           REFUSE(error, "not_found",
                  "there is no match \"%.80s\"; `koth matches`, or that operation, lists them", id);
}

json_t *history_describe_verdict(const struct stored_match *stored)
{
    struct pair_result pair_result = {MATCH_MAX_RUNS};
    for (int bot = 0; bot < MATCH_MAX_RUNS; bot++)
        pair_result.finishes[bot] = *replay_finish_of(&stored->match.replay, bot);
    return listing_describe_judgement(listing_judge(stored->pair, &pair_result));
}

void history_finish(struct stored_match *stored)
{
    match_finish(&stored->match);
    entrants_finish(&stored->entrants);
}

struct inquiry {
    const struct entrants *entrants;
    const struct entrant *pair[MATCH_MAX_RUNS];
    int seat;
    char *file;
    json_int_t errors, skipped, forfeits;
    json_t *messages;
};

static void note_message(struct inquiry *inquiry, const struct buffer *message, uint32_t leg)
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
                                        match_id(inquiry->entrants, inquiry->pair, leg)));
    json_decref(text);
}

static bool inquire(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct inquiry *inquiry = context;
    const struct report *report = &result->reports[inquiry->seat];
    if (leg >= legs_of(inquiry->entrants))
        return false;
    inquiry->errors += report->errors;
    inquiry->skipped += report->skipped;
    inquiry->forfeits += result->run.finishes[inquiry->seat].forfeit != FORFEIT_NONE;
    note_message(inquiry, &report->forfeit_message, leg);
    note_message(inquiry, &report->first_error, leg);
    return true;
}

json_t *history_problems(struct db *db, const struct entrants *entrants,
                         const struct entrant *entrant)
{
    struct inquiry inquiry = {.entrants = entrants,
                              .file = string_format("%s.lua", entrant->name),
                              .messages = json_array()};
    for (const struct entrant *other = entrants->items; other < entrants->items + entrants->count;
         other++) {
        if (other == entrant || other->original || entrants_are_twins(other, entrant))
            continue;
        for (inquiry.seat = 0; inquiry.seat < seats_of(entrants); inquiry.seat++) {
            inquiry.pair[inquiry.seat] = entrant;
            inquiry.pair[!inquiry.seat] = other;
            struct pairing pairing = pairing_of(entrants, inquiry.pair, 0);
            results_each(db, &pairing, 0, inquire, &inquiry);
        }
        if (seats_of(entrants) == 1)
            break; /* its runs are the same against everybody */
    }
    free(inquiry.file);
    return json_pack("{s:I, s:I, s:I, s:o}", "errors", inquiry.errors, "skipped", inquiry.skipped,
                     "forfeits", inquiry.forfeits, "messages", inquiry.messages);
}
