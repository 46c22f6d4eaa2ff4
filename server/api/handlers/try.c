/* Trying a bot without entering it: one whole match, sent back and not kept. */
#include "server/api/handlers/company.h"
#include "server/api/handlers/filming.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/checkup.h"
#include "server/documents/describe.h"
#include "server/util/random.h"

#include <stdlib.h>

/* Past this, only an account that has none waiting may add one. */
enum { MOST_WAITING = 256 };

struct tryout {
    struct call *call;
    struct turn_request turn;
    struct company company;
    struct match match;
    struct task task;
    int run; /* the one being played */
};

static void finish_tryout(void *scratch)
{
    struct tryout *tryout = scratch;
    match_finish(&tryout->match);
    company_finish(&tryout->company);
}

static bool read_opponent(struct call *call, struct db *db, struct error *error)
{
    struct company *company = &((struct tryout *)call->scratch)->company;
    int seat = company_opponent(company);
    struct entry entry;
    if (!company_wants_opponent(company, call))
        return true;
    if (!lookup_opponent(call, db, &entry, &company->sources[seat], error))
        return false;
    memcpy(company->names[seat].text, entry.name, NAME_SIZE);
    return true;
}

static bool wants_film(const struct call *call)
{
    return !json_is_false(json_object_get(call->request, "film"));
}

static json_t *describe_check(const struct tryout *tryout, const char *file)
{
    struct checkup checkup;
    checkup_init(&checkup, file);
    const struct company *company = &tryout->company;
    struct limits limits = setting_limits(&company->setting);
    checkup_add(&checkup, &tryout->match.reports[company->seat]);
    checkup_conclude(&checkup);
    json_t *check = checkup_describe(&checkup, company->names[company->seat].text, &limits);
    checkup_finish(&checkup);
    return check;
}

/* The other bots have no file, so their logs and errors are left out. */
static bool prepare_reply(struct call *call, struct db *unused, struct error *error)
{
    struct tryout *tryout = call->scratch;
    int seat = tryout->company.seat;
    char *file = string_format("%s.lua", tryout->company.names[seat].text);
    const char *files[MATCH_MAX_BOTS] = {NULL};
    files[seat] = file;
    if (json_get_flag(call->request, "check"))
        call_reply(call, "check", describe_check(tryout, file));
    json_t *description = describe_with_reports(&tryout->match, files);
    if (wants_film(call)) {
        filming_prepare(call, &tryout->match, description, files, "internal");
    } else {
        struct buffer replay = {0};
        replay_encode(&tryout->match.replay, &replay);
        call_reply(call, "match", description);
        call_set_document(call, "replay", DOCUMENT_BINARY, "application/octet-stream", &replay);
    }
    free(file);
    return true;
}

static void end_turn(struct tryout *tryout)
{
    tryout->call->abandon = NULL;
    tryout->call->is_costly = false;
    turns_leave(&tryout->call->api->try_turns, &tryout->turn);
}

static void give_up(struct tryout *tryout)
{
    end_turn(tryout);
    call_refuse(tryout->call, "busy",
                "the server could not play the match, through no fault of the bot");
}

static void play_run(struct turn_request *turn);

static void on_played(struct task *task, enum task_end end, struct result *result)
{
    struct tryout *tryout = CONTAINER_OF(task, struct tryout, task);
    if (end == TASK_FAILED && result) {
        faults_note(&tryout->call->api->league->faults, &task->job, result, NULL);
        end_turn(tryout);
        call_refuse(tryout->call, GAME_FAULT, "the game failed, through no fault of the bot: %s",
                    result->flaw.data);
        return;
    }
    if (end != TASK_PLAYED || task->is_dropped) {
        give_up(tryout);
        return;
    }
    match_take_result(&tryout->match, tryout->run++, result);
    if (tryout->run < replay_run_count(&tryout->match.replay)) {
        play_run(&tryout->turn);
    } else {
        end_turn(tryout);
        call_read_in(tryout->call, READ_SLOW, prepare_reply,
                     wants_film(tryout->call) ? filming_start : NULL);
    }
}

static void play_run(struct turn_request *turn)
{
    struct tryout *tryout = CONTAINER_OF(turn, struct tryout, turn);
    const struct source *sources[MATCH_MAX_BOTS];
    for (int bot = 0; bot < MATCH_MAX_BOTS; bot++)
        sources[bot] = &tryout->company.sources[bot];
    tryout->task = (struct task){match_job(&tryout->match, tryout->run, sources), on_played};
    tryout->task.job.inspects = json_get_flag(tryout->call->request, "check");
    task_queue_add(&tryout->call->api->tries, &tryout->task);
}

static void on_abandoned(struct call *call)
{
    struct tryout *tryout = call->scratch;
    if (tryout->turn.has_begun)
        pool_drop(call->api->tries.pool, &tryout->task);
    else
        give_up(tryout);
}

void stop_tries(struct api *api)
{
    api->try_turns.places = 0;
    LIST_EACH (struct turn_request, turn, &api->try_turns.waiting)
        give_up(CONTAINER_OF(turn, struct tryout, turn));
    task_queue_stop(&api->tries);
}

static void begin_match(struct call *call)
{
    struct tryout *tryout = call->scratch;
    struct turns *turns = &call->api->try_turns;
    if (!call->respond || turns->places == 0 ||
        (turns->waiting.count >= MOST_WAITING && turns_has_waiting(turns, call->caller.id))) {
        call_refuse(call, "busy", "the server has too many tries waiting just now");
        return;
    }
    const char *names[MATCH_MAX_BOTS];
    company_fill(&tryout->company, names);
    struct seed drawn = random_short_seed();
    match_init(&tryout->match, &tryout->company.setting,
               json_has(call->request, "seed") ? call_text(call, "seed") : drawn.text, names,
               tryout->company.count);
    call->abandon = on_abandoned;
    call->is_costly = true;
    tryout->turn = (struct turn_request){call->caller.id, play_run};
    turns_join(turns, &tryout->turn);
}

void start_try(struct call *call)
{
    struct tryout *tryout = call_allocate(call, sizeof *tryout, finish_tryout);
    struct error *error = &call->error;
    struct company *company = &tryout->company;
    tryout->call = call;
    if (config_check_opened(call_config(call), call->game, error) &&
        company_init(company, call, error) &&
        (strlen(call_text(call, "seed")) <= SEED_MAX_SIZE || FAIL(error, "\"seed\" is too long")) &&
        name_parse(&company->names[company->seat],
                   json_has(call->request, "name") ? call_text(call, "name") : "Draft", error) &&
        lookup_source(call, &company->names[company->seat], &company->sources[company->seat],
                      error) &&
        call_spend(call, "tries", call->caller.name, call_config(call)->quotas.tries_per_hour))
        call_read(call, read_opponent, begin_match);
    else
        call_fail(call);
}
