/* koth admin marks and koth admin export */
#include "server/cli/admin/organiser.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/calendar.h"
#include "server/util/draft.h"
#include "server/util/files.h"

#include <dirent.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>
#include <utime.h>

static const struct flag flag_tournament = {
    "tournament", "N", "of this tournament (default: the final, the latest round, or the latest)"};
static const struct flag flag_round = {"round", "NAME", "of this round"};
static const struct flag flag_all = {"all", NULL,
                                     "a column of places for each round and the final"};
static const struct flag flag_format = {"format", "FORMAT", "csv or xlsx (default: csv)"};

static void remark_on_result(const json_t *result)
{
    remark("These are the marks of tournament %" PRId64 " (%s)%s.\n",
           json_get_integer(result, "tournament"), show_occasion(result),
           json_get_flag(result, "hidden") ? ", which is still hidden" : "");
    if (json_get_flag(result, "superseded"))
        remark("warning: a later result has superseded them\n");
    else if (json_get_flag(result, "pending"))
        remark("warning: an extension or a new deadline may yet change them\n");
}

static void print_marks(const json_t *reply)
{
    struct buffer workbook = {0};
    const json_t *rounds = json_object_get(reply, "rounds");
    if (json_has(reply, "xlsx") &&
        buffer_append_from_base64(&workbook, json_get_text(reply, "xlsx")))
        fwrite(buffer_text(&workbook), 1, workbook.size, stdout);
    else
        terminal_print_file(json_get_text(reply, "text"));
    buffer_finish(&workbook);
    fflush(stdout);
    if (!rounds)
        remark_on_result(reply);
    for (size_t i = 0; i < json_array_size(rounds); i++)
        remark_on_result(json_array_get(rounds, i));
}

static bool talk_marks(struct client *client, struct error *error)
{
    static const char *const formats[] = {"csv", "xlsx", NULL};
    const struct arguments *arguments = client->arguments;
    int format = 0;
    json_t *tournament;
    if (!arguments_choice(arguments, &flag_format, formats, &format, error))
        return false;
    if (format > 0 && isatty(STDOUT_FILENO))
        return REFUSE(error, USAGE, "a workbook is no text: add > marks.xlsx");
    if (!organiser_sign_in(client, error) ||
        !client_number(arguments_value(arguments, &flag_tournament), "--tournament", &tournament,
                       error) ||
        !client_ask(client, error, "marks", "{s:s, s:o*, s:s*, s:b, s:s}", "game",
                    client_operand(client, 0), "tournament", tournament, "round",
                    arguments_value(arguments, &flag_round), "all",
                    arguments_value(arguments, &flag_all) != NULL, "format",
                    arguments_value(arguments, &flag_json) ? "json" : formats[format]))
        return false;
    if (!client_print_json(client, NULL))
        print_marks(client->reply);
    return true;
}

static bool is_empty(const char *folder)
{
    DIR *listing = opendir(folder);
    int count = 0;
    while (listing && readdir(listing))
        count++;
    if (listing)
        closedir(listing);
    return count == 2; /* . and .. */
}

static bool save_file(const char *folder, const json_t *file, struct error *error)
{
    const char *name = json_get_text(file, "path");
    if (strstr(name, ".."))
        return FAIL(error, "the server sent a path that leads out of the folder");
    char *path = string_format("%s/%s", folder, name);
    char *parent = path_beside(path, ".");
    int64_t moment;
    bool is_saved = folder_create(parent, 0700, error) &&
                    file_create(path, json_get_text(file, "source"), error);
    if (is_saved && calendar_parse_moment(json_get_text(file, "created_at"), &moment))
        utime(path, &(struct utimbuf){moment, moment});
    free(parent);
    free(path);
    return is_saved;
}

static bool save_pages(struct client *client, const char *folder, json_int_t *count,
                       struct error *error)
{
    struct buffer index = {0};
    json_int_t cursor = 0;
    bool saved;
    do {
        saved = client_ask(client, error, "export", "{s:I}", "cursor", cursor);
        const json_t *files = json_object_get(client->reply, "files");
        for (size_t i = 0; saved && i < json_array_size(files); i++, ++*count)
            saved = save_file(folder, json_array_get(files, i), error);
        buffer_append_text(&index, json_get_text(client->reply, "index"));
        cursor = json_get_integer(client->reply, "cursor");
    } while (saved && cursor);
    char *path = string_format("%s/index.csv", folder);
    saved = saved && file_write(path, &index, error);
    free(path);
    buffer_finish(&index);
    return saved;
}

/* An empty folder is replaced, which would strand a shell that stands in it. */
static bool save_whole(struct client *client, const char *folder, json_int_t *count,
                       struct error *error)
{
    char *here = realpath(".", NULL);
    char *known = realpath(folder, NULL);
    char *copy = string_copy(known ? known : folder);
    const char *parent = dirname(copy);
    struct draft draft = {.lock = -1};
    bool saved = (!known || (is_empty(known) && (!here || strcmp(known, here) != 0)) ||
                  FAIL(error, "%s is there already: name a new folder", folder)) &&
                 folder_create(parent, 0777, error) && draft_begin(&draft, parent, error) &&
                 save_pages(client, draft.path, count, error) &&
                 draft_commit(&draft, known ? known : folder, error);
    draft_finish(&draft);
    free(copy);
    free(known);
    free(here);
    return saved;
}

static bool talk_export(struct client *client, struct error *error)
{
    const char *folder = client_operand(client, 0);
    json_int_t count = 0;
    if (!organiser_sign_in(client, error) || !save_whole(client, folder, &count, error))
        return false;
    json_t *summary =
        json_pack("{s:b, s:o, s:I}", "ok", true, "folder", json_clean(folder), "files", count);
    if (arguments_value(client->arguments, &flag_json))
        terminal_print_json(summary);
    else
        say("Submissions saved: %lld. %s/index.csv lists them.\n", count, folder);
    json_decref(summary);
    return true;
}

const struct command command_admin_marks = {
    .name = "admin marks",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "print a tournament as a spreadsheet, with a row for each person",
    .example = "koth admin marks GAME",
    .flags = FLAGS(&flag_tournament, &flag_round, &flag_all, &flag_format, ADMIN_FLAGS),
    .talk = talk_marks,
};

const struct command command_admin_export = {
    .name = "admin export",
    .operands = "FOLDER",
    .least = 1,
    .most = 1,
    .summary = "save every version of every bot in a new folder",
    .example = "koth admin export submissions",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_export,
};
