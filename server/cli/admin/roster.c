/* koth admin import and koth admin add */
#include "server/people/roster.h"

#include "server/cli/admin/organiser.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <inttypes.h>

static const struct flag flag_format = {"format", "csv",
                                        "print the people with their columns, for a mail merge"};
static const struct flag flag_encoding = {
    "encoding", "NAME", "the file's, such as windows-1252 or windows-1250 (default: UTF-8)"};
static const struct flag flag_name_column = {"name", "HEADING",
                                             "the column of names; give it twice to join two"};
static const struct flag flag_team_column = {"team", "HEADING", "the column of teams, or none"};
static const struct flag flag_id_column = {"id", "HEADING", "the column of ids, or none"};
static const struct flag flag_dry_run = {"dry-run", NULL, "only say what would change"};
static const struct flag flag_namesakes = {
    "namesakes", "WHO", "same or new: who they are, where names are alike and no id tells"};
static const struct flag flag_join = {"join", NULL,
                                      "put a team into the account that has its name already"};
static const struct flag flag_team = {"team", "TEAM",
                                      "their team (default: an account of their own)"};

/* Prints "BEFORE a BETWEEN b", or `none`. */
static void remark_list(const char *before, const json_t *list, const char *between,
                        const char *none)
{
    struct buffer text = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        buffer_append_text(&text, i == 0 ? before : between);
        json_write(json_array_get(list, i), &text);
    }
    remark("%s", text.size > 0 ? text.data : none);
    buffer_finish(&text);
}

static void remark_on_file(const json_t *reply)
{
    const json_t *columns = json_object_get(reply, "columns");
    remark_list("Names are from ", json_object_get(columns, "name"), " and ", "");
    remark_list(", teams from ", json_object_get(columns, "team"), "", ", teams from no column");
    remark_list(", and ids from ", json_object_get(columns, "id"), ", ",
                ", and ids from no column");
    remark_list(".\nThe course site's own rows are passed over: ",
                json_object_get(reply, "skipped"), ", ", "");
    remark(".\n");
}

static void remark_on_person(const json_t *person)
{
    const char *name = json_get_text(person, "name");
    if (json_has(person, "replaces")) {
        remark("%s is listed more than once. Row %" PRId64 " counts", name,
               json_get_integer(person, "row"));
        remark_list(", and not ", json_object_get(person, "replaces"), ", ", "");
        remark(".\n");
    }
    if (json_has(person, "renamed_from"))
        remark("%s is the new name of %s.\n", name, json_get_text(person, "renamed_from"));
    if (json_has(person, "moved_from"))
        remark("%s has moved from %s to %s.\n", name, json_get_text(person, "moved_from"),
               json_get_text(person, "account"));
    if (json_has(person, "has_namesake"))
        remark("%s of %s is a second person of that name.\n", name,
               json_get_text(person, "account"));
}

static void remark_on_people(const json_t *reply)
{
    size_t added = 0;
    size_t changed = 0;
    size_t index;
    const json_t *item;
    json_array_foreach (json_object_get(reply, "people"), index, item) {
        added += strcmp(json_get_text(item, "change"), "added") == 0;
        changed += strcmp(json_get_text(item, "change"), "changed") == 0;
        remark_on_person(item);
    }
    remark("%zu added, %zu changed, %zu as they were.\n", added, changed, index - added - changed);
    json_array_foreach (json_object_get(reply, "shared"), index, item)
        remark("warning: the account %s also has a token of its own, whose holder can act for the "
               "team\n",
               json_is_string(item) ? json_string_value(item) : "");
}

static void print_people(const json_t *people, bool with_codes)
{
    struct table table;
    size_t index;
    const json_t *person;
    table_init(&table, with_codes ? "name|account|change|code|link" : "name|account|change");
    json_array_foreach (people, index, person) {
        table_add(&table, "%s", json_get_text(person, "name"));
        table_add(&table, "%s", json_get_text(person, "account"));
        table_add(&table, "%s", json_get_text(person, "change"));
        if (!with_codes)
            continue;
        table_add(&table, "%s",
                  json_has(person, "code") ? json_get_text(person, "code") : "joined");
        table_add(&table, "%s", json_get_text(person, "link"));
    }
    table_print(&table);
}

static void show_people(const struct client *client)
{
    bool is_dry_run = arguments_value(client->arguments, &flag_dry_run) != NULL;
    if (client_print_json(client, NULL))
        return;
    if (arguments_value(client->arguments, &flag_format))
        terminal_print_file(json_get_text(client->reply, "text"));
    else
        print_people(json_object_get(client->reply, "people"), !is_dry_run);
    fflush(stdout);
    if (json_has(client->reply, "columns"))
        remark_on_file(client->reply);
    remark_on_people(client->reply);
    if (is_dry_run)
        remark("That is what an import would do. Nothing has changed.\n");
}

/* Takes over `request`. Where the server has a question, the error says how to answer it. */
static bool enrol(struct client *client, const char *op, json_t *request, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    const char *answer = arguments_value(arguments, &flag_namesakes);
    json_object_set_new(request, "namesakes", json_clean(answer));
    json_object_set_new(request, "join", json_boolean(arguments_value(arguments, &flag_join)));
    if (client_ask(client, error, op, "o", request)) {
        show_people(client);
        return true;
    }
    if (strcmp(client->refusal_code, "namesake") == 0)
        return error_advise(error, "give --namesakes same if they are the same people, or "
                                   "--namesakes new if they are others");
    return strcmp(client->refusal_code, "team_taken") == 0 &&
           error_advise(error, "if they do, give --join");
}

static json_t *choose_columns(const struct arguments *arguments)
{
    json_t *columns = json_object();
    json_t *names = json_array();
    for (const struct given_flag *given = arguments->given;
         given < arguments->given + arguments->given_count; given++) {
        if (given->flag == &flag_name_column)
            json_array_append_new(names, json_clean(given->value));
        else if (given->flag == &flag_team_column || given->flag == &flag_id_column)
            json_object_set_new(columns, given->flag->name,
                                json_clean(strcmp(given->value, "none") ? given->value : ""));
    }
    if (json_array_size(names) > 0)
        json_object_set(columns, "name", names);
    json_decref(names);
    return columns;
}

static bool talk_import(struct client *client, struct error *error)
{
    static const char *const formats[] = {"csv", NULL};
    const struct arguments *arguments = client->arguments;
    const char *path = client_operand(client, 0);
    struct buffer file = {0};
    bool done = arguments_choice(arguments, &flag_format, formats, &(int){0}, error) &&
                file_read(path, ROSTER_MAX_SIZE, &file, error) && organiser_sign_in(client, error);
    if (done) {
        json_t *request =
            json_pack("{s:o, s:o, s:o, s:b}", "roster", json_base64(&file), "encoding",
                      json_clean(arguments_value(arguments, &flag_encoding)), "columns",
                      choose_columns(arguments), "dry_run",
                      arguments_value(arguments, &flag_dry_run) != NULL);
        done = enrol(client, "import", request, error) || FAILED_AT(error, "%s", path);
    }
    buffer_finish(&file);
    return done;
}

static bool talk_add(struct client *client, struct error *error)
{
    return organiser_sign_in(client, error) &&
           enrol(client, "add",
                 json_pack("{s:s, s:s*}", "name", client_operand(client, 0), "team",
                           arguments_value(client->arguments, &flag_team)),
                 error);
}

const struct command command_admin_import = {
    .name = "admin import",
    .operands = "FILE",
    .least = 1,
    .most = 1,
    .summary = "add the people in a roster, and print each one's join link",
    .example = "koth admin import roster.csv --format csv",
    .flags = FLAGS(&flag_dry_run, &flag_name_column, &flag_team_column, &flag_id_column,
                   &flag_encoding, &flag_namesakes, &flag_join, &flag_format, ADMIN_FLAGS),
    .talk = talk_import,
};

const struct command command_admin_add = {
    .name = "admin add",
    .operands = "REAL_NAME",
    .least = 1,
    .most = 1,
    .summary = "add one person, even while registration is closed",
    .example = "koth admin add 'Late Entrant' --team Comets",
    .flags = FLAGS(&flag_team, &flag_namesakes, &flag_join, ADMIN_FLAGS),
    .talk = talk_add,
};
