/* The part of show.h that shows one match. */
#include "engine/base/memory.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LOG_LINES_SHOWN = 20, FUNCTIONS_SHOWN = 20 };

static void show_log(const char *name, const char *log)
{
    const char *end = log;
    for (int line = 0; line < LOG_LINES_SHOWN && *end; line++) {
        end = strchrnul(end, '\n');
        end += *end == '\n';
    }
    if (end == log)
        return;
    terminal_print(stdout, STYLE_BOLD, "\nLog of %s\n", name);
    say("%.*s", (int)(end - log), log);
    if (*end)
        terminal_print(stdout, STYLE_DIM, "... (--json has all of it)\n");
}

void show_profile(const json_t *bot)
{
    const json_t *profile = json_object_get(bot, "profile");
    if (!profile)
        return;
    double total = 0;
    for (size_t i = 0; i < json_array_size(profile); i++)
        total += json_get_number(json_array_get(profile, i), "fuel");
    terminal_print(stdout, STYLE_BOLD, "\nFuel of %s, by function\n", json_get_text(bot, "name"));
    struct table table;
    table_init(&table, ">share|>fuel|where|function");
    for (size_t i = 0; i < json_array_size(profile) && i < FUNCTIONS_SHOWN; i++) {
        const json_t *row = json_array_get(profile, i);
        table_add(&table, "%.1f%%", total > 0 ? 100 * json_get_number(row, "fuel") / total : 0);
        table_add(&table, "%" PRId64, json_get_integer(row, "fuel"));
        table_add(&table, "%s:%" PRId64, json_get_text(row, "file"), json_get_integer(row, "line"));
        table_add(&table, "%s",
                  json_has(row, "function") ? json_get_text(row, "function") : "(no name)");
    }
    table_print(&table);
}

static void show_seats(const json_t *match, const struct game *game)
{
    const json_t *bots = json_object_get(match, "bots");
    const json_t *places = json_object_get(match, "places");
    bool has_reports = json_has(json_array_get(bots, 0), "errors") &&
                       json_has(json_array_get(bots, json_array_size(bots) - 1), "errors");
    char *headings =
        string_format("seat|bot|>score%s%s", game->seats > 2 ? "|>place" : "",
                      has_reports ? "|>errors|>skipped|>mean fuel|>peak fuel|>peak memory" : "");
    struct table table;
    table_init(&table, headings);
    for (size_t i = 0; i < json_array_size(bots); i++) {
        const json_t *bot = json_array_get(bots, i);
        table_add(&table, "%s", game->seat_names[i % (size_t)game->seats]);
        table_add(&table, "%s", json_get_text(bot, "name"));
        table_add(&table, "%.15g",
                  json_number_value(json_array_get(json_object_get(match, "scores"), i)));
        if (game->seats > 2)
            table_add(&table, "%d", (int)json_integer_value(json_array_get(places, i)));
        if (!has_reports)
            continue;
        table_add(&table, "%" PRId64, json_get_integer(bot, "errors"));
        table_add(&table, "%" PRId64, json_get_integer(bot, "skipped"));
        table_add(&table, "%" PRId64, json_get_integer(bot, "fuel_mean"));
        table_add(&table, "%" PRId64, json_get_integer(bot, "fuel_peak"));
        table_add(&table, "%" PRId64 " KiB", json_get_integer(bot, "memory_peak") / 1024);
    }
    table_print(&table);
    free(headings);
}

static bool was_won_by_tie_break(const json_t *match)
{
    const json_t *scores = json_object_get(match, "scores");
    size_t winner = (size_t)json_get_integer(match, "winner");
    for (size_t i = 0; i < json_array_size(scores); i++)
        if (i != winner && json_equal(json_array_get(scores, i), json_array_get(scores, winner)) &&
            !json_has(json_array_get(json_object_get(match, "bots"), i), "forfeit"))
            return true;
    return false;
}

void show_match(const struct game *game, const json_t *match)
{
    const json_t *bots = json_object_get(match, "bots");
    say("%s, seed %s\n\n", game->title, json_get_text(match, "seed"));
    show_seats(match, game);
    for (size_t i = 0; i < json_array_size(bots); i++) {
        show_profile(json_array_get(bots, i));
        show_log(json_get_text(json_array_get(bots, i), "name"),
                 json_get_text(json_array_get(bots, i), "log"));
    }
    show_log("the game", json_get_text(match, "game_log"));
    say("\n");

    for (size_t i = 0; i < json_array_size(bots); i++) {
        const json_t *bot = json_array_get(bots, i);
        const json_t *forfeit = json_object_get(bot, "forfeit");
        if (json_is_object(forfeit))
            terminal_print(stdout, STYLE_BAD, "%s forfeits at %s %" PRId64 " (%s): %s\n",
                           json_get_text(bot, "name"), game->step_name,
                           json_get_integer(forfeit, "step"), json_get_text(forfeit, "code"),
                           json_get_text(forfeit, "message"));
    }
    const json_t *winner = json_array_get(bots, (size_t)json_get_integer(match, "winner"));
    if (json_has(match, "winner"))
        terminal_print(stdout, STYLE_GOOD, "%s wins%s.\n", json_get_text(winner, "name"),
                       was_won_by_tie_break(match) ? " on a tie-break" : "");
    else if (json_array_size(bots) > 1)
        terminal_print(stdout, STYLE_BOLD, "%s\n",
                       game->seats > 2 ? "First place is shared." : "A draw.");
}
