#include "tests/fuzz/own_game.h"

#include "engine/own/describe.h"
#include "engine/own/script.h"
#include "tests/fuzz/fuzz.h"

static const char SAMPLE[] =
    "return { seats = { 1, 2 }, options = { steps = 3, word = 'a', on = true }, keys = { a = { 1 } "
    "},"
    " start = function(seats, options) return { left = options.steps, seats = seats } end,"
    " turn = function(s) if s.left > 0 then return { 1, s.seats } end end,"
    " view = function(s) return s end, score = function(s, seat) return seat / 4 end,"
    " step = function(s, actions) s.left, s.last = s.left - 1, actions end,"
    " draw = function(v, g) g.text(1, 1, v.last and v.last[1]) g.circle(1, 1, 1, 'red', 1) end }";

static const struct game *define(const struct source *source, const struct buffer *description)
{
    struct buffer definition = {0};
    script_define(source, description, &definition);
    const struct game *game =
        script_add_game("sample", definition.data, definition.size, 0, &(struct error){0});
    buffer_finish(&definition);
    return game;
}

static const struct game *load(const char *text, size_t size)
{
    struct source source;
    struct setting setting;
    struct result result;
    fuzz_referee(); /* for its sandbox */
    source_init(&source, text, size);
    setting_init(&setting, define(&source, &(struct buffer){0}));
    describe_script(&(struct job){&setting}, &result);
    const struct game *game = result.flaw.size == 0 ? define(&source, &result.log) : NULL;
    result_finish(&result);
    setting_finish(&setting);
    source_finish(&source);
    return game;
}

const struct game *own_game_sample(void)
{
    static const struct game *game;
    game = game ? game : load(SAMPLE, sizeof SAMPLE - 1);
    REQUIRE(game);
    return game;
}
