/* Checks a request against its operation's row, once for all of them, and starts the handler. */
#include "engine/base/text.h"
#include "server/api/arrivals.h"
#include "server/api/operation.h"
#include "server/api/request.h"

/* A larger request is parsed off the loop. */
enum { QUICK_TO_PARSE = 64 << 10 };

static bool check_parameters(struct call *call)
{
    static const char *const wanted[] = {"a string", "a whole number, 0 or more", "true or false",
                                         "a list", "an object"};
    const struct operation *operation = call->operation;
    for (const struct parameter *parameter = operation->parameters;
         parameter < operation->parameters + OPERATION_MAX_PARAMETERS && parameter->name;
         parameter++) {
        const json_t *value = json_object_get(call->request, parameter->name);
        bool fits[] = {json_is_string(value),
                       json_is_integer(value) && json_integer_value(value) >= 0,
                       json_is_boolean(value), json_is_array(value), json_is_object(value)};
        if (!json_has(call->request, parameter->name)) {
            if (parameter->need == REQUIRED)
                return FAIL(&call->error, "%s needs \"%s\", %s", operation->name, parameter->name,
                            wanted[parameter->type]);
        } else if (!fits[parameter->type]) {
            return FAIL(&call->error, "\"%s\" must be %s", parameter->name,
                        wanted[parameter->type]);
        } else if (!request_check_text(call->request, parameter->name, &call->error)) {
            return false;
        } else if (strcmp(parameter->name, "dry_run") == 0) {
            call->is_dry_run = json_is_true(value);
        } else if (strcmp(parameter->name, "game") == 0) {
            call->game = registry_find(json_string_value(value), &call->error);
            if (!call->game)
                return false;
            if (!config_of_game(call_config(call), call->game)->setting.rules.game)
                return REFUSE(&call->error, "unknown_game", "%s is there once the server reloads",
                              call->game->name);
        }
    }
    return true;
}

const char *call_token(const struct call *call)
{
    return call->bearer ? call->bearer : call_text(call, "token");
}

static bool needs_token(const struct call *call)
{
    enum permission permission = call->operation->permission;
    return permission >= FOR_ACCOUNTS ||
           (permission != FOR_STRANGERS && call_config(call)->visibility == VISIBILITY_MEMBERS);
}

static bool authenticate(struct call *call, struct db *db, struct error *error)
{
    if (!accounts_authenticate(db, call_token(call), &call->caller))
        return REFUSE(error, "bad_token",
                      "this token is not valid here; the organiser can reset a lost one");
    if (call->caller.is_suspended && needs_token(call))
        return REFUSE(error, "suspended", "the organiser has suspended %s", call->caller.name);
    if (call->caller.is_suspended)
        call->caller = (struct account){0};
    return call->operation->permission != FOR_ORGANISER || call->caller.id == ACCOUNT_ORGANISER ||
           REFUSE(error, "forbidden",
                  "%s is for the organiser, whose token is in admin.token in the data folder",
                  call->operation->name);
}

static void start_handler(struct call *call)
{
    if (call->operation->start)
        call->operation->start(call);
    else
        call_read(call, call->operation->read, NULL);
}

static void admit(struct call *call)
{
    enum permission permission = call->operation->permission;
    bool has_token = *call_token(call) != '\0';
    if (permission >= FOR_ACCOUNTS && !has_token)
        call_refuse(call, "bad_token", "%s needs a token%s", call->operation->name,
                    permission == FOR_ACCOUNTS ? ": register to get one" : ": the organiser's");
    else if (needs_token(call) && !has_token)
        call_refuse(call, "bad_token",
                    "this contest is for its members: sign in with your token, or with the join "
                    "code from the organiser");
    else if (!check_parameters(call))
        call_fail(call);
    else if (needs_token(call) || (permission == FOR_VIEWERS && has_token))
        call_read_in(call, READ_BRIEF, authenticate, start_handler);
    else
        start_handler(call);
}

void call_resume(struct call *call)
{
    call->is_held = false;
    admit(call);
}

static void on_parsed(struct call *call)
{
    call->is_parsed = true;
    call->is_held = call->moved_on != NULL;
    if (call->is_held && call_is_submission(call))
        arrivals_let_pass(call->api);
    if (!call_is_submission(call))
        arrivals_remove(call);
    if (call->moved_on)
        call->moved_on(call);
    else
        admit(call);
}

static bool parse(struct call *call, struct db *unused, struct error *error)
{
    call->request = request_parse(&call->text, error);
    buffer_finish(&call->text);
    if (!call->request || !request_check_text(call->request, "op", error) ||
        !request_check_text(call->request, "token", error))
        return false;
    if (!call->operation)
        call->operation = operation_find(call_text(call, "op"), error);
    return call->operation != NULL;
}

static bool make_room(struct call *call)
{
    size_t memory;
    return request_survey(&call->text, &memory, &call->long_id, &call->error) &&
           budget_admit_request(&call->api->budget, &call->charge, sizeof *call + memory,
                                &call->error);
}

void call_start(struct call *call, const char *name, struct buffer *text)
{
    call->text = *text;
    call->request_size = text->size;
    *text = (struct buffer){0};
    if (name)
        call->operation = operation_find(name, &call->error);
    bool may_parse = (!name || call->operation) && make_room(call);
    if (may_parse && call->charge.size > QUICK_TO_PARSE)
        call_read_in(call, READ_BRIEF, parse, on_parsed);
    else if (may_parse && parse(call, NULL, &call->error))
        on_parsed(call);
    else
        call_fail(call);
}

/* A value that is not of its type stays a string, for check_parameters to refuse. */
static void convert_from_text(json_t *query, const struct parameter *parameter)
{
    const char *text = json_string_value(json_object_get(query, parameter->name));
    int64_t number;
    if (text && parameter->type == AN_INTEGER && text_to_integer(text, &number))
        json_object_set_new(query, parameter->name, json_integer(number));
    else if (text && parameter->type == A_FLAG &&
             (strcmp(text, "1") == 0 || strcmp(text, "true") == 0))
        json_object_set_new(query, parameter->name, json_true());
    else if (text && parameter->type == A_FLAG &&
             (strcmp(text, "0") == 0 || strcmp(text, "false") == 0))
        json_object_set_new(query, parameter->name, json_false());
}

void call_start_query(struct call *call, const char *name, json_t *query)
{
    call->request = query;
    call->is_query = true;
    json_object_del(query, "token"); /* addresses end up in logs */
    call->operation = operation_find(name, &call->error);
    if (!call->operation) {
        call_fail(call);
    } else if (call->operation->effect != LOOKS) {
        call_refuse(call, "wrong_method", "%s needs a POST", name);
    } else {
        for (int i = 0; i < OPERATION_MAX_PARAMETERS && call->operation->parameters[i].name; i++)
            convert_from_text(query, &call->operation->parameters[i]);
        on_parsed(call);
    }
}
