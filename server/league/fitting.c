#include "server/league/fitting.h"

#include "engine/base/memory.h"
#include "engine/own/script.h"
#include "engine/ranking/deal.h"
#include "server/store/costs.h"
#include "server/store/events/tournaments.h"
#include "server/util/calendar.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The rest of the time is for provisional matches, and for costs that were measured too low. */
static const double USABLE = 0.8;

/* Enough of a deal to tell how often each bot plays. */
enum { TRIAL_SAMPLE = 100 };

/* Some bots, none of them a copy, and the CPU seconds of each one's seat in a run. */
struct bill {
    const struct entrant **bots;
    double *seconds;
    uint32_t count;
    double usual; /* their mean */
};

static struct bill bill_create(size_t room)
{
    return (struct bill){memory_zeroed(room, sizeof(const struct entrant *)),
                         memory_zeroed(room, sizeof(double))};
}

static void bill_finish(struct bill *bill)
{
    free(bill->bots);
    free(bill->seconds);
}

static void bill_add(struct bill *bill, const struct entrant *bot, double seconds)
{
    bill->bots[bill->count] = bot;
    bill->seconds[bill->count++] = seconds;
}

/* A bot whose cost is not known is taken to be like the rest. */
static void bill_complete(struct bill *bill)
{
    double known = 0;
    for (uint32_t i = 0; i < bill->count; i++)
        if (bill->seconds[i] > 0)
            bill->usual += (bill->seconds[i] - bill->usual) / ++known;
    for (uint32_t i = 0; i < bill->count; i++)
        bill->seconds[i] = bill->seconds[i] > 0 ? bill->seconds[i] : bill->usual;
}

/* For each bot to play once on average. Where some take turns, the others play more. */
static double bill_each(const struct bill *bill, const struct game *game)
{
    double sum = 0;
    if (game->seats <= 2 || bill->count < 2) {
        for (uint32_t i = 0; i < bill->count; i++)
            sum += bill->seconds[i];
        return sum;
    }
    struct deal deal;
    deal_init(&deal, &(struct plan){game, MOST_GAMES, TRIAL_SAMPLE}, bill->bots, bill->count,
              NO_FOCUS);
    for (size_t seat = 0; seat < deal.count * (size_t)deal.seats; seat++)
        sum += bill->seconds[deal.players[seat]];
    deal_finish(&deal);
    return sum / TRIAL_SAMPLE;
}

static int64_t count_fitting(double seconds, double each)
{
    return (int64_t)fmin(fmax(USABLE * seconds / each, 1), MOST_MATCHES_PER_BOT);
}

/* In seconds of CPU. */
struct workload {
    double each;          /* for every bot to play once */
    double unplayed;      /* of the tournament as it is planned */
    uint32_t last_sample; /* that of the tournament before, if nothing has changed since */
};

static const struct entrant *find_source(const struct entrant entrants[], size_t count, int64_t id)
{
    for (size_t i = 0; i < count; i++)
        if (entrants[i].source_id == id)
            return &entrants[i];
    return NULL;
}

static bool are_same_bots(const struct entrant a[], size_t a_count, const struct entrant b[],
                          size_t b_count)
{
    size_t found = 0;
    for (size_t i = 0; i < a_count; i++)
        for (size_t k = 0; k < b_count; k++)
            found += a[i].bot == b[k].bot && !a[i].original == !b[k].original;
    return found == a_count && found == b_count;
}

/* The last tournament's results stand where no source is new. A deal needs the same bots, too. */
static struct workload measure(struct db *db, const struct event_record *record)
{
    struct event_record last;
    tournaments_find_last_alike(db, record, &last);
    struct entrant *entrants = events_read_entrants(db, record);
    struct entrant *earlier = events_read_entrants(db, &last);
    size_t earlier_count = last.entrant_count + last.removed_count;
    struct plan plan = event_plan(record);
    struct bill bill = bill_create(record->entrant_count);
    for (const struct entrant *each = entrants; each < entrants + record->entrant_count; each++)
        if (!each->original)
            bill_add(&bill, each, costs_read(db, record->game, each->source_id).seconds);
    bill_complete(&bill);

    double with_fresh = 0;
    for (uint32_t i = 0; i < bill.count; i++)
        if (!find_source(earlier, earlier_count, bill.bots[i]->source_id))
            with_fresh += bill.seconds[i] + (plan.game->seats - 1) * bill.usual;
    bool has_same_bots = are_same_bots(entrants, record->entrant_count, earlier, earlier_count);
    bool reuses = last.sample == record->sample && (has_same_bots || !plan_is_dealt(&plan));
    struct workload workload = {bill_each(&bill, plan.game)};
    workload.unplayed = plan_runs_per_bot(&plan, bill.count) *
                        (reuses ? fmin(with_fresh, workload.each) : workload.each);
    workload.last_sample = has_same_bots && with_fresh == 0 ? last.sample : 0;
    bill_finish(&bill);
    free(entrants);
    free(earlier);
    return workload;
}

/* Light tournaments are left whole, and the heavy ones share the rest of the time evenly. */
void fitting_sample(struct db *db, struct event_record tournaments[], size_t count, double seconds)
{
    struct workload workloads[REGISTRY_MAX_GAMES];
    double even_share = seconds / fmax((double)count, 1);
    double heavy = 0;
    for (size_t i = 0; i < count; i++) {
        workloads[i] = measure(db, &tournaments[i]);
        heavy += workloads[i].unplayed > USABLE * even_share;
        seconds -= workloads[i].unplayed > USABLE * even_share ? 0 : workloads[i].unplayed / USABLE;
    }
    for (size_t i = 0; i < count && heavy > 0; i++) {
        const struct workload *workload = &workloads[i];
        struct plan plan = event_plan(&tournaments[i]);
        if (workload->unplayed <= USABLE * seconds / heavy)
            continue;
        plan_limit(&plan, tournaments[i].entrant_count,
                   workload->last_sample ? workload->last_sample
                                         : count_fitting(seconds / heavy, workload->each));
        tournaments[i].sample = plan.sample;
        events_change_plan(db, &tournaments[i]);
    }
}

json_t *fitting_describe(struct db *db, const struct config *config, const struct game *game,
                         size_t cores)
{
    const struct game_config *settings = config_of_game(config, game);
    json_t *bots = costs_list(db, game);
    size_t count = json_array_size(bots);
    struct entrant *entrants = memory_zeroed(count, sizeof *entrants);
    struct bill bill = bill_create(count);
    for (size_t i = 0; i < count; i++) {
        const json_t *bot = json_array_get(bots, i);
        snprintf(entrants[i].owner, NAME_SIZE, "%s", json_get_text(bot, "owner"));
        bill_add(&bill, &entrants[i], json_get_number(bot, "seconds"));
    }
    bill_complete(&bill);
    struct plan plan = {settings->setting.rules.game, (uint32_t)settings->games};
    if (!settings->seats)
        plan.game = script_fit_seats(plan.game, deal_count_owners(entrants, count));
    plan_limit(&plan, count, settings->matches_per_bot);
    double each = bill_each(&bill, plan.game);
    bill_finish(&bill);
    free(entrants);

    double runs = count < 2 ? 0 : plan_runs_per_bot(&plan, count);
    int64_t period = config->schedule.every_minutes * 60;
    int64_t window = period && period < SECONDS_A_DAY ? period : SECONDS_A_DAY;
    double seconds = (double)window * (double)cores;
    bool fits = cores == 0 || runs * each <= USABLE * seconds;
    return json_pack("{s:o, s:o, s:I, s:I, s:I, s:o}", "bots", bots, "tournament_seconds",
                     json_rounded(runs * each, 1), "cores", (json_int_t)cores, "matches_per_bot",
                     (json_int_t)ceil(runs), "window_seconds", (json_int_t)window,
                     "fitting_matches_per_bot", json_id(fits ? 0 : count_fitting(seconds, each)));
}

char *fitting_explain(const json_t *costs)
{
    double seconds = json_get_number(costs, "tournament_seconds");
    double cores = json_get_number(costs, "cores");
    struct buffer text = {0};
    buffer_format(&text, "A tournament of %" PRId64 " matches for each bot takes about %s of CPU",
                  json_get_integer(costs, "matches_per_bot"), calendar_duration(seconds).text);
    if (cores > 1)
        buffer_format(&text, ", or %s on %.0f cores", calendar_duration(seconds / cores).text,
                      cores);
    buffer_append_byte(&text, '.');
    if (json_has(costs, "fitting_matches_per_bot"))
        buffer_format(&text,
                      " To end within %s it needs \"matches_per_bot\": %" PRId64
                      ". Nights and periodic tournaments are sampled so by themselves, but a round "
                      "or a final is not.",
                      calendar_duration(json_get_number(costs, "window_seconds")).text,
                      json_get_integer(costs, "fitting_matches_per_bot"));
    return text.data;
}
