#include "server/cli/local/choices.h"

#include "engine/base/memory.h"
#include "engine/game/json_view.h"
#include "engine/replay/trace.h"
#include "server/cli/terminal.h"
#include "server/util/json.h"

/* The step must be the tape's next. */
static json_t *next_choice(const struct run *run, struct tape *tape, int seat, uint32_t step)
{
    enum forfeit forfeit = run->finishes[seat].forfeit;
    if (forfeit && step == run_forfeit_step(run, tape->game, seat))
        return json_sprintf("forfeit (%s)", forfeit_code(forfeit));
    if (step >= run->steps || tape->bytes.size == 0)
        return json_null();
    struct action action;
    struct buffer text = {0};
    struct json_view view;
    tape_read(tape, seat, &action);
    trace_action(tape->game, &action, json_view_init(&view, &text, JSON_EXACT));
    json_t *choice = json_loads(text.data, JSON_DECODE_ANY, NULL);
    buffer_finish(&text);
    return tape->game->takes_values ? json_pack("[o?]", choice) : choice;
}

/* A damaged tape is left empty. */
static struct tape open_tape(const struct run *run, const struct game *game)
{
    struct tape tape = {0};
    if (!tape_open(&tape, run, game))
        buffer_finish(&tape.bytes);
    return tape;
}

json_t *choices_at(const struct run *run, const struct game *game, int seat, uint32_t step)
{
    struct tape tape = open_tape(run, game);
    struct action passed;
    for (uint32_t i = 0; i < step && i < run->steps && tape.bytes.size > 0; i++)
        tape_read(&tape, seat, &passed);
    json_t *choice = next_choice(run, &tape, seat, step);
    tape_finish(&tape);
    return choice;
}

json_t *choices_find_difference(const struct run *then, const struct run *now,
                                const struct game *game, int seat)
{
    struct tape tapes[] = {open_tape(then, game), open_tape(now, game)};
    json_t *difference = NULL;
    bool goes_on = true;
    for (uint32_t step = 0; goes_on; step++) {
        json_t *was = next_choice(then, &tapes[0], seat, step);
        json_t *is = next_choice(now, &tapes[1], seat, step);
        if (!json_equal(was, is))
            difference =
                json_pack("{s:I, s:O, s:O}", "step", (json_int_t)step, "recorded", was, "now", is);
        goes_on = !difference && json_is_array(is);
        json_decref(was);
        json_decref(is);
    }
    tape_finish(&tapes[0]);
    tape_finish(&tapes[1]);
    return difference ? difference : json_null();
}

void choices_show(const json_t *choices)
{
    for (const char *const *key = (const char *[]){"recorded", "now", NULL}; *key; key++) {
        struct buffer text = {0};
        json_write_bare(json_object_get(choices, *key), &text);
        say("  %-9s %s\n", *key, buffer_text(&text));
        buffer_finish(&text);
    }
}
