/* koth admin: the commands on tournaments, and on who plays in them. */
#include "server/cli/admin/organiser.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/league/fitting.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct flag flag_round = {"round", "NAME",
                                       "play this round again, as after it was cancelled"};
static const struct flag flag_final = {"final", NULL, "the same for the final"};
static const struct flag flag_knockout = {"knockout", "N",
                                          "play a knock-out of the top N of the latest board"};
static const struct flag flag_hidden = {"hidden", NULL,
                                        "keep its ties hidden, to reveal one by one"};
static const struct flag flag_ties = {"ties", "N",
                                      "of a knock-out, the first N in place of the next"};
static const struct flag flag_withdrawn = {"withdrawn", NULL,
                                           "take out the bots that are withdrawn too"};

static bool announce_run(struct client *client, json_int_t tournament, struct error *error)
{
    if (!client_ask(client, error, "status", "{}"))
        return false;
    bool is_queued = false;
    size_t index;
    const json_t *running;
    json_array_foreach (json_object_get(client->reply, "running"), index, running)
        if (json_get_integer(running, "tournament") == tournament)
            is_queued = json_get_flag(running, "queued");
    say("Tournament %lld %s.\n", tournament, is_queued ? "waits its turn" : "has started");
    return true;
}

/* `asked` is the reply that began it. */
static bool show_outcome(struct client *client, const json_t *asked, const char *game,
                         struct error *error)
{
    json_int_t tournament = json_get_integer(asked, "tournament");
    if (json_get_flag(asked, "hidden")) {
        if (arguments_value(client->arguments, &flag_json))
            terminal_print_json(asked);
        else if (arguments_value(client->arguments, &flag_knockout))
            say("Tournament %lld is hidden: koth admin reveal %lld shows a tie at a time.\n",
                tournament, tournament);
        else
            say("Tournament %lld is hidden: koth admin marks shows it to you, and koth admin "
                "reveal to everybody.\n",
                tournament);
        return true;
    }
    if (!client_ask(client, error, "leaderboard", "{s:s, s:I}", "game", game, "tournament",
                    tournament))
        return false;
    if (!client_print_json(client, "leaderboard"))
        show_leaderboard(json_object_get(client->reply, "leaderboard"));
    return true;
}

static bool talk_run(struct client *client, struct error *error)
{
    const char *game = client_operand(client, 0);
    json_t *knockout;
    if (!organiser_sign_in(client, error) ||
        !client_number(arguments_value(client->arguments, &flag_knockout), "--knockout", &knockout,
                       error) ||
        !client_ask(client, error, "run", "{s:s, s:o*, s:b, s:s*, s:b}", "game", game, "knockout",
                    knockout, "hidden", arguments_value(client->arguments, &flag_hidden) != NULL,
                    "round", arguments_value(client->arguments, &flag_round), "final",
                    arguments_value(client->arguments, &flag_final) != NULL))
        return false;
    organiser_remark_affected(client->reply);
    json_int_t tournament = json_get_integer(client->reply, "tournament");
    if (!arguments_value(client->arguments, &flag_wait))
        return client_print_json(client, NULL) || announce_run(client, tournament, error);
    json_t *asked = json_incref(client->reply);
    bool done = client_await_tournament(client, tournament, error) &&
                show_outcome(client, asked, game, error);
    json_decref(asked);
    return done;
}

static bool talk_cancel(struct client *client, struct error *error)
{
    json_t *tournament;
    if (!organiser_sign_in(client, error) ||
        !client_number(client_operand(client, 0), "TOURNAMENT", &tournament, error) ||
        !client_ask(client, error, "cancel", "{s:o}", "tournament", tournament))
        return false;
    if (!client_print_json(client, NULL))
        say("Tournament %" PRId64 " is cancelled.\n",
            json_get_integer(client->reply, "tournament"));
    return true;
}

static bool talk_recount(struct client *client, struct error *error)
{
    json_t *tournament;
    if (!organiser_sign_in(client, error) ||
        !client_number(client_operand(client, 0), "TOURNAMENT", &tournament, error) ||
        !client_ask(client, error, "recount", "{s:o, s:b}", "tournament", tournament, "withdrawn",
                    arguments_value(client->arguments, &flag_withdrawn) != NULL))
        return false;
    struct buffer names = {0};
    const json_t *removed = json_object_get(client->reply, "removed");
    for (size_t i = 0; i < json_array_size(removed); i++)
        if (json_is_string(json_array_get(removed, i)))
            buffer_append_item(&names, json_string_value(json_array_get(removed, i)));
    remark("Left out: %s.\n", names.size > 0 ? names.data : "nobody");
    buffer_finish(&names);
    organiser_remark_affected(client->reply);
    json_t *asked = json_incref(client->reply);
    bool done = show_outcome(client, asked, json_get_text(asked, "game"), error);
    json_decref(asked);
    return done;
}

/* In the middle of one ceremony, it says nothing of another, and is false. */
static bool show_ties_left(const json_t *knockout, json_int_t asked, bool was_revealed)
{
    json_int_t number = json_get_integer(knockout, "tournament");
    if (asked && asked != number && !was_revealed)
        return false;
    say("The %s knock-out shows %" PRId64 " of its %" PRId64
        " ties: koth admin reveal %lld shows the next.\n",
        json_get_text(knockout, "game"), json_get_integer(knockout, "ties_shown"),
        json_get_integer(knockout, "ties"), number);
    return true;
}

static bool talk_reveal(struct client *client, struct error *error)
{
    json_t *tournament;
    int64_t ties = 0;
    if (!organiser_sign_in(client, error) ||
        !arguments_integer(client->arguments, &flag_ties, 1, INT32_MAX, &ties, error) ||
        !client_number(client_operand(client, 0), "TOURNAMENT", &tournament, error))
        return false;
    json_int_t asked = json_integer_value(tournament);
    if (!client_ask(client, error, "reveal", "{s:o*, s:o}", "tournament", tournament, "ties",
                    json_id(ties)))
        return false;
    if (client_print_json(client, NULL))
        return true;
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(client->reply, "revealed"), index, row)
        say("Tournament %" PRId64 " (%s, %s) is revealed.\n", json_get_integer(row, "tournament"),
            json_get_text(row, "game"), show_occasion(row));
    bool has_revealed = index > 0, has_news = has_revealed;
    json_array_foreach (json_object_get(client->reply, "knockouts"), index, row)
        has_news |= show_ties_left(row, asked, has_revealed);
    if (!has_news)
        say("Nothing was revealed.\n");
    return true;
}

static void show_costs(const json_t *costs)
{
    const json_t *bots = json_object_get(costs, "bots");
    double sum = 0;
    size_t index;
    const json_t *bot;
    json_array_foreach (bots, index, bot)
        sum += json_get_number(bot, "seconds");
    struct table table;
    table_init(&table, "bot|owner|>CPU seconds a run|>share");
    json_array_foreach (bots, index, bot) {
        double seconds = json_get_number(bot, "seconds");
        table_add(&table, "%s", json_get_text(bot, "name"));
        table_add(&table, "%s", json_get_text(bot, "owner"));
        table_add(&table, seconds > 0 ? "%.3f" : "not known", seconds);
        table_add(&table, "%.1f%%", sum > 0 ? 100 * seconds / sum : 0);
    }
    table_print(&table);
    char *explanation = fitting_explain(costs);
    say("\n%s\n", explanation);
    free(explanation);
}

static bool talk_costs(struct client *client, struct error *error)
{
    if (!organiser_sign_in(client, error) ||
        !client_ask(client, error, "costs", "{s:s}", "game", client_operand(client, 0)))
        return false;
    if (!client_print_json(client, NULL))
        show_costs(client->reply);
    return true;
}

/* With a reason it disqualifies, and without one it reinstates. */
static bool talk_judge(struct client *client, struct error *error)
{
    const char *reason = client_operand(client, 2);
    if (!organiser_sign_in(client, error) ||
        !client_ask(client, error, reason ? "disqualify" : "reinstate", "{s:s, s:s, s:s*}", "game",
                    client_operand(client, 0), "name", client_operand(client, 1), "reason", reason))
        return false;
    organiser_remark_affected(client->reply);
    if (!client_print_json(client, NULL))
        show_change(client->reply);
    return true;
}

const struct command command_admin_run = {
    .name = "admin run",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "start a tournament now, on fresh seeds",
    .example = "koth admin run GAME --wait",
    .flags = FLAGS(&flag_wait, &flag_knockout, &flag_hidden, &flag_round, &flag_final, ADMIN_FLAGS),
    .talk = talk_run,
};

const struct command command_admin_cancel = {
    .name = "admin cancel",
    .operands = "TOURNAMENT",
    .least = 1,
    .most = 1,
    .summary = "stop a tournament, which then has no leaderboard",
    .example = "koth admin cancel 12",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_cancel,
};

const struct command command_admin_recount = {
    .name = "admin recount",
    .operands = "TOURNAMENT",
    .least = 1,
    .most = 1,
    .summary = "publish a tournament again, without the bots that are disqualified",
    .example = "koth admin recount 1",
    .flags = FLAGS(&flag_withdrawn, ADMIN_FLAGS),
    .talk = talk_recount,
};

const struct command command_admin_reveal = {
    .name = "admin reveal",
    .operands = "[TOURNAMENT]",
    .most = 1,
    .summary = "show everybody a hidden tournament, all of them, or a knock-out's next tie",
    .example = "koth admin reveal",
    .flags = FLAGS(&flag_ties, ADMIN_FLAGS),
    .talk = talk_reveal,
};

const struct command command_admin_costs = {
    .name = "admin costs",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "show what each bot costs in CPU time, and what a tournament would",
    .example = "koth admin costs GAME",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_costs,
};

const struct command command_admin_disqualify = {
    .name = "admin disqualify",
    .operands = "GAME NAME REASON",
    .least = 3,
    .most = 3,
    .summary = "bar a bot from later tournaments, saying why",
    .example = "koth admin disqualify GAME MyBot 'a copy of another entry'",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_judge,
};

const struct command command_admin_reinstate = {
    .name = "admin reinstate",
    .operands = "GAME NAME",
    .least = 2,
    .most = 2,
    .summary = "put a disqualified bot back in play",
    .example = "koth admin reinstate GAME MyBot",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_judge,
};
