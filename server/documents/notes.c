#include "server/documents/notes.h"

#include "engine/ranking/round_robin.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A few matches may be alike by chance. */
static const double NOTABLE_REPEATS = 0.1;

static double margin_of(const json_t *row)
{
    return json_get_number(row, "rating_high") - json_get_number(row, "rating");
}

static bool is_clearly_weaker(const json_t *row, const json_t *other)
{
    return json_get_number(other, "rating") - json_get_number(row, "rating") >
           hypot(margin_of(row), margin_of(other));
}

static json_t *explain_order(const json_t *row, const json_t *stronger)
{
    bool shares_band = json_get_integer(row, "band") == json_get_integer(stronger, "band");
    return json_sprintf("Above %s, which is clearly stronger: %s.", json_get_text(stronger, "name"),
                        shares_band ? "they share a band, where the lower deviation goes first"
                                    : "the mean favours a few sweeps over many close wins");
}

/* `strongest` is of the rows below, or NULL. */
static json_t *notes_of_row(const json_t *row, const json_t *strongest)
{
    json_t *notes = json_array();
    if (json_has(row, "copy_of"))
        json_array_append_new(
            notes, json_sprintf("A copy of %s: they count as one opponent, and never meet.",
                                json_get_text(row, "copy_of")));
    if (json_get_flag(row, "benched"))
        json_array_append_new(
            notes,
            json_sprintf(
                "Benched: it tripped the CPU-time watchdog in %d matches, so it forfeits them all.",
                BENCHING_TRIPS));
    if (strongest && is_clearly_weaker(row, strongest))
        json_array_append_new(notes, explain_order(row, strongest));
    return notes;
}

static json_t *explain_recount(const json_t *removed)
{
    struct buffer names = {0};
    for (size_t i = 0; i < json_array_size(removed); i++)
        buffer_append_item(&names, json_string_value(json_array_get(removed, i)));
    json_t *note =
        json_sprintf("Recounted from the same matches, without %s.", buffer_text(&names));
    buffer_finish(&names);
    return note;
}

static void explain_plan(json_t *notes, const json_t *board)
{
    int64_t sample = json_get_integer(board, "matches_per_bot");
    const char *owners = json_get_text(board, "owners");
    bool takes_turns = strcmp(owners, "in_turns") == 0;
    if (sample)
        json_array_append_new(
            notes, json_sprintf("This is a sample, of %" PRId64
                                " match%s for each bot%s. The ranges allow for that.",
                                sample, sample == 1 ? "" : "es", takes_turns ? " on average" : ""));
    if (takes_turns)
        json_array_append_new(notes,
                              json_string("One owner's bots never share a table, so those of "
                                          "an owner with many take turns, and play less."));
    if (strcmp(owners, "together") == 0)
        json_array_append_new(notes, json_sprintf("There are too few owners for %" PRId64
                                                  " seats, so one owner's bots share tables.",
                                                  json_get_integer(board, "seats")));
}

static json_t *notes_of_board(const json_t *board)
{
    json_t *notes = json_array();
    explain_plan(notes, board);
    int64_t matches = json_get_integer(board, "matches");
    int64_t independent = json_get_integer(board, "independent");
    int64_t voided = json_get_integer(board, "voided");
    if (json_get_flag(board, "fresh_seeds"))
        json_array_append_new(notes,
                              json_string("Played again on fresh seeds: the first ones had been "
                                          "shown, and a later version could be fitted to them."));
    if (json_array_size(json_object_get(board, "removed")) > 0)
        json_array_append_new(notes, explain_recount(json_object_get(board, "removed")));
    if (json_has(board, "independent") &&
        (double)independent < (1 - NOTABLE_REPEATS) * (double)matches)
        json_array_append_new(
            notes,
            json_sprintf("Only %" PRId64 " of the %" PRId64
                         " matches are independent: the rest repeat one of them move for move. The "
                         "ranges allow for that, and more games would not narrow them.",
                         independent, matches));
    if (voided > 0)
        json_array_append_new(
            notes,
            json_sprintf("%" PRId64 " %s not be played, through no bot's fault, and %s for nobody.",
                         voided, voided == 1 ? "run could" : "runs could",
                         voided == 1 ? "counts" : "count"));
    return notes;
}

void notes_add(json_t *board)
{
    const json_t *standings = json_object_get(board, "standings");
    const json_t *strongest = NULL;
    bool is_by_points = strcmp(json_get_text(board, "order"), "points") == 0;
    for (size_t i = json_array_size(standings); i-- > 0;) {
        json_t *row = json_array_get(standings, i);
        json_object_set_new(row, "notes", notes_of_row(row, is_by_points ? NULL : strongest));
        if (!strongest ||
            json_get_number(row, "rating_low") >= json_get_number(strongest, "rating_low"))
            strongest = row;
    }
    json_object_set_new(board, "notes", notes_of_board(board));
}

const char *notes_explain_order(const json_t *board)
{
    const json_t *standings = json_object_get(board, "standings");
    const char *order = json_get_text(board, "order");
    bool is_by_mean = true;
    for (size_t i = 1; i < json_array_size(standings); i++)
        is_by_mean &= json_get_number(json_array_get(standings, i - 1), "mean") >=
                      json_get_number(json_array_get(standings, i), "mean");
    if (is_by_mean)
        return NULL;
    if (strcmp(order, "rating") == 0)
        return "Bots are in order of rating.";
    if (strcmp(order, "points") == 0)
        return "Bots are in order of points.";
    return "Bots within 1 of the best mean left form a band, where the lower stddev goes first.";
}
