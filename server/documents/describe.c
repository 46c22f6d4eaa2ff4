#include "server/documents/describe.h"

#include "engine/match/log.h"
#include "engine/own/picture.h"
#include "server/util/json.h"

#include <math.h>
#include <stdlib.h>

static json_t *describe_value(const struct game_option *option, const struct option_value *value)
{
    switch (option->kind) {
    case OPTION_INTEGER:
        return json_integer((json_int_t)value->number);
    case OPTION_REAL:
        return json_real(value->number);
    case OPTION_NUMBER:
        return strpbrk(value->text, ".e") ? json_real(value->number)
                                          : json_integer(strtoll(value->text, NULL, 10));
    case OPTION_FLAG:
        return json_boolean(value->number != 0);
    default:
        return json_string(value->text);
    }
}

json_t *describe_rules(const struct rules *rules)
{
    json_t *object = json_object();
    for (size_t i = 0; i < rules->game->option_count; i++) {
        const struct game_option *option = &rules->game->options[i];
        json_object_set_new(object, option->name, describe_value(option, &rules->values[i]));
    }
    return object;
}

json_t *describe_limits(const struct limits *limits)
{
    json_t *object = json_object();
    for (size_t i = 0; i < limits_count_in_match(); i++)
        json_object_set_new(object, limits_name(i), json_integer(limits_value(limits, i)));
    return object;
}

json_t *describe_score(const struct game *game, int64_t points)
{
    double number = game_number(game, points);
    if (!game->has_real_scores)
        return json_integer(points);
    return number == floor(number) && fabs(number) <= 0x1p53 ? json_integer((json_int_t)number)
                                                             : json_real(number);
}

json_t *describe_seat(const struct replay *replay, int bot)
{
    return json_pack("{s:s, s:s*}", "name", replay->names[bot], "colour",
                     replay_game(replay)->seats > 2 ? picture_colours[bot] : NULL);
}

static json_t *describe_bot(const struct replay *replay, int bot)
{
    enum forfeit forfeit = replay_finish_of(replay, bot)->forfeit;
    const struct game *game = replay_game(replay);
    const struct run *run = replay_run_of(replay, bot);
    json_int_t steps = run->steps;
    json_t *cause = !forfeit
                        ? json_null()
                        : json_pack("{s:s, s:s, s:I}", "code", forfeit_code(forfeit), "message",
                                    forfeit_summary(forfeit), "step",
                                    (json_int_t)run_forfeit_step(run, game, bot % game->seats));
    json_t *described = describe_seat(replay, bot);
    json_object_update_new(described, json_pack("{s:o, s:I}", "forfeit", cause, "steps", steps));
    return described;
}

json_t *describe_match(const struct replay *replay)
{
    json_t *scores = json_array();
    json_t *places = json_array();
    json_t *bots = json_array();
    for (int bot = 0; bot < replay->bot_count; bot++) {
        json_array_append_new(scores, describe_score(replay_game(replay),
                                                     replay_finish_of(replay, bot)->score.points));
        json_array_append_new(places, json_integer(replay_place(replay, bot)));
        json_array_append_new(bots, describe_bot(replay, bot));
    }
    int winner = replay_winner(replay);
    struct digest hash = replay_hash(replay);
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:s, s:o, s:o}", "game",
                     game_original(replay_game(replay))->name, "seed", json_clean(replay->seed),
                     "scores", scores, "places", places, "winner",
                     winner == MATCH_DRAWN ? json_null() : json_integer(winner), "hash",
                     digest_hex(&hash).text, "rules", describe_rules(&replay->setting.rules),
                     "bots", bots);
}

/* Takes over `text`, into which a file's name has gone unchecked. */
static json_t *take_text(struct buffer *text)
{
    json_t *string = json_clean(buffer_text(text));
    buffer_finish(text);
    return string;
}

json_t *describe_message(const struct buffer *message, const char *file)
{
    struct buffer named = {0};
    report_name_file(&named, message->data, message->size, file);
    return message->size ? take_text(&named) : json_null();
}

void describe_add_report(json_t *bot, const struct report *report, const char *file)
{
    if (report->forfeit_message.size > 0)
        json_object_set_new(json_object_get(bot, "forfeit"), "message",
                            describe_message(&report->forfeit_message, file));
    json_object_set_new(bot, "errors", json_integer(report->errors));
    json_object_set_new(bot, "first_error", describe_message(&report->first_error, file));
    json_object_set_new(bot, "skipped", json_integer(report->skipped));
    json_object_set_new(bot, "fuel_mean", json_integer(report_mean_fuel(report)));
    json_object_set_new(bot, "fuel_peak", json_integer(report->fuel_peak));
    json_object_set_new(bot, "fuel_load", json_integer(report->load_fuel));
    json_object_set_new(bot, "memory_peak", json_integer(report->memory_peak));

    struct buffer log = {0};
    log_render(&report->log, file, &log);
    json_object_set_new(bot, "log", take_text(&log));
}

json_t *describe_with_reports(const struct match *match, const char *const files[])
{
    json_t *description = describe_match(&match->replay);
    for (int bot = 0; bot < match->replay.bot_count; bot++)
        if (files[bot])
            describe_add_report(json_array_get(json_object_get(description, "bots"), (size_t)bot),
                                &match->reports[bot], files[bot]);
    return description;
}
