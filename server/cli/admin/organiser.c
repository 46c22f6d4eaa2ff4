#include "server/cli/admin/organiser.h"

#include "server/cli/admin/service.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <inttypes.h>
#include <stdlib.h>

const struct flag flag_admin_data = {
    "data", "FOLDER", "the server's data folder, which has the token (default: koth-data)"};

/* The server last used may be another contest's, which must not be sent this one's token. */
static bool check_recipient(const struct client *client, struct error *error)
{
    return client->is_on_this_machine || arguments_value(client->arguments, &flag_server) ||
           getenv("KOTH_SERVER") ||
           FAIL(error, "%s is not on this machine: if it is yours, name it with --server",
                client->server);
}

/* The token may be another folder's, or that of an account which the organiser registered. */
static bool check_token(struct client *client, const char *source, struct error *error)
{
    bool known = client_ask(client, error, "account", "{}");
    if (known ? json_get_flag(client->reply, "organiser")
              : strcmp(client->refusal_code, "bad_token") != 0)
        return known;
    if (!source)
        return FAIL(error,
                    "this needs the organiser's token: give --data FOLDER, or set KOTH_TOKEN");
    return FAIL(error,
                "the token in %s is not that of the organiser of %s: give that server's folder as "
                "--data FOLDER, or another --server",
                source, client->server);
}

bool organiser_sign_in(struct client *client, struct error *error)
{
    const char *folder = arguments_value(client->arguments, &flag_admin_data);
    char *path = string_format("%s/" ADMIN_TOKEN_FILE, folder ? folder : DEFAULT_DATA_FOLDER);
    bool from_file =
        folder || (!getenv("KOTH_TOKEN") && client->is_on_this_machine && path_exists(path));
    struct buffer token = {0};
    bool known =
        !from_file || (check_recipient(client, error) && file_read_text(path, 1024, &token, error));
    if (from_file && known) {
        free(client->token);
        buffer_truncate(&token, strcspn(buffer_text(&token), "\n"));
        client->token = buffer_release(&token);
    }
    const char *source = from_file ? path : getenv("KOTH_TOKEN") ? "KOTH_TOKEN" : NULL;
    known = known && check_token(client, source, error);
    buffer_finish(&token);
    free(path);
    return known;
}

void organiser_remark_affected(const json_t *reply)
{
    int64_t tournament = 0;
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(reply, "affected"), index, row) {
        if (tournament != json_get_integer(row, "tournament"))
            remark("This changes the marks of %s tournament %" PRId64 " (%s)%s. Others' places may "
                   "move with these:\n",
                   json_get_text(row, "game"), json_get_integer(row, "tournament"),
                   show_occasion(row),
                   json_get_flag(row, "fresh_seeds")
                       ? ", which would be played on fresh seeds, as its own have been shown"
                       : "");
        tournament = json_get_integer(row, "tournament");
        remark("  %s%s%s\n", json_get_text(row, "account"), json_has(row, "people") ? ": " : "",
               json_get_text(row, "people"));
    }
}
