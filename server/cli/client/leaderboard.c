/* koth leaderboard */
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"

static const struct flag flag_pairs = {"pairs", NULL, "with --json, add each pair's record"};

static bool talk(struct client *client, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    const char *format;
    json_t *tournament;
    if (!flags_board_format(arguments, &format, error) ||
        !client_number(arguments_value(arguments, &flag_past_tournament), "--tournament",
                       &tournament, error) ||
        !client_ask(client, error, "leaderboard", "{s:s, s:o*, s:s*, s:b}", "game",
                    client_operand(client, 0), "tournament", tournament, "format", format, "pairs",
                    arguments_value(arguments, &flag_pairs) != NULL))
        return false;
    if (client_print_json(client, "leaderboard"))
        return true;
    const json_t *board = json_object_get(client->reply, "leaderboard");
    if (format)
        terminal_print_file(json_get_text(client->reply, "text"));
    else
        show_leaderboard(board);
    show_board_problems(stdout, board);
    return true;
}

const struct command command_leaderboard = {
    .name = "leaderboard",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "show the standings of a server's last tournament, or a folder's",
    .example = "koth leaderboard GAME --format markdown",
    .flags =
        FLAGS(&flag_past_tournament, &flag_pairs, &flag_board_format, &flag_from, CLIENT_FLAGS),
    .talk = talk,
};
