#include "server/api/handlers/filming.h"

#include "server/documents/film.h"

struct filming {
    struct call *call;
    struct replay replay;
    const char *flaw_code;
    struct content *head;
    struct part {
        struct filming *filming;
        struct digest key;
        struct cache_request request;
        struct content *content;
    } parts[MATCH_MAX_RUNS];
    int awaited;
    struct error error; /* the first, if it has a code */
    size_t memory;
    struct charge charge;
};

static void finish_filming(void *scratch)
{
    struct filming *filming = scratch;
    for (struct part *part = filming->parts; part < filming->parts + MATCH_MAX_RUNS; part++) {
        cache_withdraw(&part->request);
        content_release(part->content);
    }
    content_release(filming->head);
    replay_finish(&filming->replay);
    charge_release(&filming->charge);
}

/* The head, and twice what is filmed: a film that is yet to be made has a copy. */
static size_t memory_of(const struct filming *filming)
{
    struct buffer encoded = {0};
    setting_encode(&filming->replay.setting, &encoded);
    size_t size = encoded.size + strlen(filming->replay.seed);
    buffer_finish(&encoded);
    for (int run = 0; run < replay_run_count(&filming->replay); run++)
        size += filming->replay.runs[run].actions.size;
    return sizeof *filming + content_memory(filming->head) + 2 * size;
}

void filming_prepare(struct call *call, struct match *match, json_t *description,
                     const char *const files[], const char *flaw_code)
{
    struct buffer head = {0};
    film_write_head(match, description, files, &head);
    struct replay replay = match->replay; /* the match may be in the scratch that is replaced */
    match->replay = (struct replay){0};

    struct filming *filming = call_allocate(call, sizeof *filming, finish_filming);
    *filming = (struct filming){call, replay, flaw_code, content_create(head.data, head.size)};
    for (int run = 0; run < replay_run_count(&replay); run++) {
        struct job job = replay_job(&filming->replay, run, JOB_FILM);
        filming->parts[run].key = films_key(&job);
    }
    filming->memory = memory_of(filming);
    buffer_finish(&head);
}

static void send_film(struct filming *filming)
{
    struct call *call = filming->call;
    struct output *body = &call->document.body;
    call->document = (struct document){"film", JSON_MEDIA_TYPE};
    output_add_content(body, filming->head);
    for (int run = 0; run < replay_run_count(&filming->replay); run++) {
        output_add_text(body, run == 0 ? "[" : ",");
        output_add_content(body, filming->parts[run].content);
    }
    output_add_text(body, "]}");
    charge_release(&filming->charge);
    call_succeed(call);
}

static void count_down(struct filming *filming)
{
    if (--filming->awaited > 0)
        return;
    filming->call->abandon = NULL;
    if (filming->error.code)
        call_refuse(filming->call, filming->error.code, "%s", filming->error.message);
    else
        send_film(filming);
}

static void on_filmed(struct cache_request *request, struct content *content,
                      const struct error *error)
{
    struct part *part = CONTAINER_OF(request, struct part, request);
    struct filming *filming = part->filming;
    if (content)
        part->content = content_hold(content);
    else if (!filming->error.code &&
             (error->code || replay_check_library(&filming->replay, &filming->error)))
        error_set(&filming->error, error->code ? error->code : filming->flaw_code, "%s",
                  error->message);
    count_down(filming);
}

void filming_start(struct call *call)
{
    struct filming *filming = call->scratch;
    struct budget *budget = &call->api->budget;
    if (!call->respond || !budget_check_reply(budget, filming->memory, &call->error)) {
        call_fail(call);
        return;
    }
    charge_set(&filming->charge, budget, filming->memory);
    call->abandon = call_fail;
    int count = replay_run_count(&filming->replay);
    filming->awaited = count + 1; /* so that the call cannot end while we are still asking */
    for (int run = 0; run < count; run++) {
        struct part *part = &filming->parts[run];
        struct job job = replay_job(&filming->replay, run, JOB_FILM);
        part->filming = filming;
        part->request.done = on_filmed;
        films_ask(&call->api->films, &job, &part->key, &part->request);
    }
    count_down(filming);
}
