#include "server/cli/show.h"

#include "engine/ranking/round_robin.h"
#include "server/cli/terminal.h"
#include "server/documents/notes.h"
#include "server/documents/ties.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

static void add_record(struct table *table, const json_t *row)
{
    table_add(table, "%" PRId64, json_get_integer(row, "wins"));
    table_add(table, "%" PRId64, json_get_integer(row, "losses"));
    table_add(table, "%" PRId64, json_get_integer(row, "draws"));
}

/* An = marks a place that is shared. */
static void add_place(struct table *table, const json_t *standings, size_t index)
{
    const json_t *row = json_array_get(standings, index);
    int64_t place = json_get_integer(row, "place");
    bool is_shared = place < json_get_integer(row, "rank") ||
                     place == json_get_integer(json_array_get(standings, index + 1), "place");
    table_add(table, "%s%" PRId64, is_shared ? "=" : "", place);
}

static void add_luck(struct table *table, const json_t *row)
{
    int64_t low = json_get_integer(row, "rank_low");
    int64_t high = json_get_integer(row, "rank_high");
    table_add(table, low == high ? "%" PRId64 : "%" PRId64 "-%" PRId64, low, high);
}

/* With its status unless it is in play, and any move that is beyond luck. */
static void add_name(struct table *table, const json_t *row)
{
    const char *status = json_get_text(row, "status");
    int64_t move = json_get_integer(row, "move");
    struct buffer name = {0};
    buffer_append_text(&name, json_get_text(row, "name"));
    if (*status && strcmp(status, "active") != 0)
        buffer_format(&name, " (%s)", status);
    if (move != 0)
        buffer_format(&name, " (%s %lld)", move > 0 ? "up" : "down", llabs(move));
    table_add(table, "%s", name.data);
    buffer_finish(&name);
}

void show_standings(const json_t *standings)
{
    bool has_owners = false;
    for (size_t i = 0; i < json_array_size(standings); i++)
        has_owners |= json_has(json_array_get(standings, i), "owner");
    bool has_points = json_has(json_array_get(standings, 0), "points");
    bool has_ranges = json_has(json_array_get(standings, 0), "rank_low");
    struct table table;
    char headings[128];
    snprintf(headings, sizeof headings,
             ">place|bot%s|>mean|>stddev|>won|>lost|>drawn|>share|>rating%s%s",
             has_owners ? "|owner" : "", has_points ? "|>points a run" : "",
             has_ranges ? "|>likely rank" : "");
    table_init(&table, headings);
    for (size_t i = 0; i < json_array_size(standings); i++) {
        const json_t *row = json_array_get(standings, i);
        add_place(&table, standings, i);
        add_name(&table, row);
        if (has_owners)
            table_add(&table, "%s", json_get_text(row, "owner"));
        table_add(&table, "%.3f", json_get_number(row, "mean"));
        table_add(&table, "%.3f", json_get_number(row, "stddev"));
        add_record(&table, row);
        table_add(&table, "%.2f", json_get_number(row, "share"));
        table_add(&table, "%.0f \u00b1%3.0f", json_get_number(row, "rating"),
                  json_get_number(row, "rating_high") - json_get_number(row, "rating"));
        if (json_has(row, "points_high"))
            table_add(&table, "%.2f \u00b1%.2f", json_get_number(row, "points"),
                      json_get_number(row, "points_high") - json_get_number(row, "points"));
        else if (has_points)
            table_add(&table, "%.1f", json_get_number(row, "points"));
        if (has_ranges)
            add_luck(&table, row);
    }
    table_print(&table);
}

/* Of a row or a board. Returns whether any has been shown, given whether any had. */
static bool show_notes(const json_t *holder, bool has_begun)
{
    const json_t *notes = json_object_get(holder, "notes");
    const char *name = json_get_text(holder, "name");
    for (size_t i = 0; i < json_array_size(notes); i++, has_begun = true) {
        const char *note = json_string_value(json_array_get(notes, i));
        say("%s%s%s%s\n", has_begun ? "" : "\n", name, *name ? ". " : "", note ? note : "");
    }
    return has_begun;
}

static void show_bracket(const json_t *bracket)
{
    struct table table;
    table_init(&table, ">tie|stage|bots (seed) and wins|won by");
    size_t index;
    const json_t *tie;
    json_array_foreach (bracket, index, tie) {
        table_add(&table, "%" PRId64, json_get_integer(tie, "tie"));
        table_add(&table, "%s", json_get_text(tie, "stage"));
        struct tie_words words = ties_put_in_words(tie);
        table_add(&table, "%s", words.bots);
        table_add(&table, "%s", words.through);
        free(words.bots);
        free(words.through);
    }
    say("\n");
    table_print(&table);
}

void show_leaderboard(const json_t *board)
{
    const json_t *standings = json_object_get(board, "standings");
    if (json_array_size(standings) == 0) {
        say("No %s tournament has finished yet.\n", json_get_text(board, "game"));
        return;
    }
    terminal_print(stdout, STYLE_BOLD, "%s", json_get_text(board, "game"));
    if (json_has(board, "tournament"))
        say(", %s %" PRId64 ", finished %s",
            json_get_flag(board, "final") ? "final standings of tournament" : "tournament",
            json_get_integer(board, "tournament"), json_get_text(board, "finished_at"));
    if (json_has(board, "seeded_by"))
        say(", a knock-out seeded by tournament %" PRId64, json_get_integer(board, "seeded_by"));
    if (json_has(board, "seed"))
        say(", seed %s", json_get_text(board, "seed"));
    int64_t matches = json_get_integer(board, "matches");
    say(": %" PRId64 " match%s\n\n", matches, matches == 1 ? "" : "es");
    show_standings(standings);
    const char *order = notes_explain_order(board);
    if (order)
        say("\n%s\n", order);

    bool has_notes = false;
    for (size_t i = 0; i < json_array_size(standings); i++)
        has_notes = show_notes(json_array_get(standings, i), has_notes);
    show_notes(board, has_notes);
    if (json_has(board, "bracket"))
        show_bracket(json_object_get(board, "bracket"));
}

void show_benching(const char *name)
{
    say("\n%s was benched: it tripped the CPU-time watchdog in %d matches, so it forfeits them "
        "all.\n",
        name, BENCHING_TRIPS);
}

/* False if there is nothing to say. `name` may be empty. */
static bool show_counts(FILE *out, const char *name, const json_t *problems)
{
    int64_t errors = json_get_integer(problems, "errors");
    int64_t skipped = json_get_integer(problems, "skipped");
    int64_t forfeits = json_get_integer(problems, "forfeits");
    if (errors == 0 && skipped == 0 && forfeits == 0)
        return false;
    terminal_print(out, STYLE_BAD,
                   "\n%s%sErrors: %" PRId64 ". Decisions skipped for fuel: %" PRId64
                   ". Forfeits: %" PRId64 ".\n",
                   name, *name ? ". " : "", errors, skipped, forfeits);
    return true;
}

void show_bot_problems(FILE *out, const char *name, const json_t *problems)
{
    if (show_counts(out, name, problems) && json_has(problems, "first_error"))
        terminal_print(out, STYLE_PLAIN, "  The first: %s\n  To repeat it: %s\n",
                       json_get_text(problems, "first_error"), json_get_text(problems, "repeat"));
}

void show_board_problems(FILE *out, const json_t *board)
{
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row)
        show_bot_problems(out, json_get_text(row, "name"), row);
}

void show_problems(const json_t *problems)
{
    if (!show_counts(stdout, "", problems))
        return;
    size_t index;
    const json_t *message;
    json_array_foreach (json_object_get(problems, "messages"), index, message)
        say("  %s (match %s)\n", json_get_text(message, "message"),
            json_get_text(message, "match"));
}

void show_estimate(FILE *out, const char *opening, const json_t *estimate)
{
    int64_t matches = json_get_integer(estimate, "matches");
    int64_t low = json_get_integer(estimate, "rank_low");
    int64_t high = json_get_integer(estimate, "rank_high");
    terminal_print(out, STYLE_PLAIN, "%s about %" PRId64 " of %" PRId64, opening,
                   json_get_integer(estimate, "rank"), json_get_integer(estimate, "entrants"));
    if (low < high)
        terminal_print(out, STYLE_PLAIN, ", and likely from %" PRId64 " to %" PRId64, low, high);
    terminal_print(out, STYLE_PLAIN, ", after %" PRId64 " match%s.\n", matches,
                   matches == 1 ? "" : "es");
}

void show_provisional(const json_t *provisional)
{
    const json_t *standing = json_object_get(provisional, "standing");
    if (!standing) {
        say("Its provisional matches were cancelled, as it is no longer in play, the contest "
            "has closed, or the game itself failed.\n");
        return;
    }
    struct table table;
    table_init(&table, "opponent|>won|>lost|>drawn");
    size_t index;
    const json_t *opponent;
    json_array_foreach (json_object_get(standing, "opponents"), index, opponent) {
        table_add(&table, json_has(opponent, "copy_of") ? "%s (a copy of %s)" : "%s",
                  json_get_text(opponent, "name"), json_get_text(opponent, "copy_of"));
        add_record(&table, opponent);
    }
    say("\n");
    table_print(&table);
    terminal_print(stdout, STYLE_BOLD,
                   "\nProvisional rank of %s version %" PRId64 ": %" PRId64 " of %" PRId64,
                   json_get_text(standing, "name"), json_get_integer(standing, "version"),
                   json_get_integer(standing, "rank"), json_get_integer(standing, "entrants"));
    say(" (");
    if (json_has(standing, "points_high"))
        say("%.2f points a run, ", json_get_number(standing, "points"));
    say("mean %.3f, deviation %.3f, share %.2f)\n", json_get_number(standing, "mean"),
        json_get_number(standing, "stddev"), json_get_number(standing, "share"));
    if (json_has(provisional, "estimate"))
        show_estimate(stdout,
                      "This is an estimate, as the whole field would take too long to play.\n"
                      "Its rank is",
                      json_object_get(provisional, "estimate"));
    if (json_has(standing, "copy_of"))
        say("It is a copy of %s: they count as one opponent, and never meet.\n",
            json_get_text(standing, "copy_of"));
    if (json_get_flag(standing, "benched"))
        show_benching(json_get_text(standing, "name"));
    show_problems(json_object_get(provisional, "problems"));
}

void show_change(const json_t *change)
{
    say("%s version %" PRId64 " is %s.\n", json_get_text(change, "name"),
        json_get_integer(change, "version"), json_get_text(change, "status"));
}

void show_chosen(const json_t *change)
{
    if (json_has(change, "in_rounds"))
        say("Rounds and the final take one bot of this account, which is now %s.\n",
            json_get_text(change, "in_rounds"));
}

const char *show_occasion(const json_t *tournament)
{
    const char *kind = json_get_text(tournament, "kind");
    return strcmp(kind, "round") == 0 ? json_get_text(tournament, "round") : kind;
}
