#include "engine/own/script.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "engine/base/text.h"
#include "engine/game/rules.h"
#include "engine/match/bot_limits.h"
#include "engine/own/adapter.h"
#include "engine/own/describe.h"
#include "engine/own/stock_bots.h"

#include <float.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Any thread may ask for a game, and those that it is given never change. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const struct script *known;
static bool refuses_strangers;

void script_define(const struct source *source, const struct buffer *description,
                   struct buffer *out)
{
    struct buffer plain = {0};
    wire_put_buffer(&plain, &source->text);
    buffer_append(&plain, description->data, description->size);
    compress_bytes(plain.data, plain.size, out);
    buffer_finish(&plain);
}

static char *get_text(struct wire *in, size_t most)
{
    char *text = wire_get_text(in, most);
    wire_check(in, text_is_clean(text, strlen(text)));
    return text;
}

static char *get_line(struct wire *in, size_t most)
{
    char *text = get_text(in, most);
    wire_check(in, !strchr(text, '\n'));
    return text;
}

static void read_options(struct script *script, struct wire *in)
{
    for (size_t left = wire_get_unsigned(in, GAME_MAX_OPTIONS); left > 0; left--) {
        struct game_option *option = &script->options[script->option_count++];
        *option = (struct game_option){get_line(in, RULES_MAX_NAME), "", .least = -DBL_MAX,
                                       .most = DBL_MAX};
        option->kind = (enum option_kind)wire_get_unsigned(in, OPTION_TEXT);
        option->preset = get_text(in, RULES_MAX_DOCUMENT);
        wire_check(in, (option->kind == OPTION_FLAG || option->kind >= OPTION_NUMBER) &&
                           rules_accepts(option, option->preset));
    }
}

static void read_limits(struct script *script, struct wire *in)
{
    struct limits limits;
    struct error error;
    for (size_t i = 0, count = wire_get_unsigned(in, SCRIPT_MAX_LIMITS); i < count; i++) {
        script->limits[i].name = get_line(in, RULES_MAX_NAME);
        script->limits[i].value = wire_get_signed(in);
        wire_check(in,
                   limits_set(&limits, script->limits[i].name, script->limits[i].value, &error));
    }
}

/* Takes over `source`. */
static void add_bot(struct script *script, const char *name, char *source)
{
    script->bots[script->bot_count++] =
        (struct asset){string_format("%s.lua", name), source, strlen(source)};
}

static bool has_bot(const struct script *script, const char *path)
{
    for (size_t i = 0; i < script->bot_count; i++)
        if (strcasecmp(script->bots[i].path, path) == 0)
            return true;
    return false;
}

static void read_bots(struct script *script, struct wire *in)
{
    for (size_t left = wire_get_unsigned(in, SCRIPT_MAX_BOTS); left > 0; left--) {
        struct name name;
        struct error error;
        char *text = get_line(in, NAME_SIZE);
        wire_check(in, name_parse(&name, text, &error));
        add_bot(script, text, wire_get_text(in, SCRIPT_MAX_SOURCE));
        free(text);
    }
    if (script->has_moves && !has_bot(script, "Random.lua"))
        add_bot(script, "Random", string_copy(stock_bot_random));
    if (!has_bot(script, "Starter.lua"))
        add_bot(script, "Starter", stock_bot_starter(script));
}

/* In the order in which describe.c writes. */
static void read_description(struct script *script, struct wire *in)
{
    script->title = get_line(in, DESCRIBE_MAX_LINE);
    script->summary = get_line(in, DESCRIBE_MAX_LINE);
    script->rules = get_text(in, SCRIPT_MAX_SOURCE);
    script->least_seats = (int)wire_get_unsigned(in, GAME_MAX_SEATS);
    script->most_seats = (int)wire_get_unsigned(in, GAME_MAX_SEATS);
    script->order = (int)wire_get_unsigned(in, DESCRIBE_ORDER_COUNT) - 1;
    script->games = (int)wire_get_unsigned(in, DESCRIBE_MAX_GAMES);
    script->step_seconds = (double)wire_get_unsigned(in, DESCRIBE_MAX_STEP_MS) / 1000;
    script->has_moves = wire_get_unsigned(in, true);
    script->has_draw = wire_get_unsigned(in, true);
    script->has_imagine = wire_get_unsigned(in, true);
    script->stage = get_line(in, SCRIPT_MAX_SOURCE);
    wire_check(in, script->least_seats > 0 && script->least_seats <= script->most_seats &&
                       script->games > 0 && script->step_seconds > 0);
    read_options(script, in);
    read_limits(script, in);
    read_bots(script, in);
}

static void destroy(struct script *script)
{
    char *texts[] = {script->name,    script->file,  script->chunk_name, script->title,
                     script->summary, script->rules, script->stage};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    for (size_t i = 0; i < script->option_count; i++) {
        free((char *)script->options[i].name);
        free((char *)script->options[i].preset);
    }
    for (size_t i = 0; script->limits[i].name; i++)
        free((char *)script->limits[i].name);
    for (size_t i = 0; i < script->bot_count; i++) {
        free((char *)script->bots[i].path);
        free((char *)script->bots[i].data);
    }
    buffer_finish(&script->definition);
    source_finish(&script->source);
    free(script);
}

static bool read_definition(struct script *script)
{
    struct buffer plain = {0};
    bool is_whole = decompress_bytes(script->definition.data, script->definition.size,
                                     (size_t)SCRIPT_MAX_SOURCE * (SCRIPT_MAX_BOTS + 4), &plain);
    struct wire in = wire_open(plain.data, plain.size);
    size_t size;
    const char *text = wire_get_bytes(&in, SCRIPT_MAX_SOURCE, &size);
    source_init(&script->source, text, size);
    if (in.left > 0)
        read_description(script, &in);
    buffer_finish(&plain);
    return is_whole && wire_done(&in);
}

static const struct script *create(const char *name, const void *definition, size_t size,
                                   struct error *error)
{
    struct name parsed;
    struct script *script = memory_zeroed(1, sizeof *script);
    *script = (struct script){known,
                              string_copy(name),
                              string_format("%s.lua", name),
                              string_format("=%s.lua", name),
                              .least_seats = 1,
                              .most_seats = 1};
    buffer_append(&script->definition, definition, size);
    if (!name_parse(&parsed, name, error) || strlen(name) > SCRIPT_MAX_NAME ||
        !read_definition(script)) {
        error_set(error, NULL,
                  strlen(name) > SCRIPT_MAX_NAME ? "its game's name is too long"
                                                 : "its game is damaged");
        destroy(script);
        return NULL;
    }
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        snprintf(script->seat_names[seat], sizeof script->seat_names[seat], "%d", seat + 1);
        script->with_seats[seat] = adapter_game(script, seat + 1);
    }
    known = script;
    return script;
}

static const struct game *with_seats(const struct game *game, int64_t seats, struct error *error)
{
    int least = script_fit_seats(game, 1)->seats;
    int most = script_fit_seats(game, GAME_MAX_SEATS)->seats;
    if (seats >= least && seats <= most)
        return script_fit_seats(game, (size_t)seats);
    if (least < most)
        error_set(error, NULL, "%s has %d to %d seats, and not %" PRId64, game->name, least, most,
                  seats);
    else
        error_set(error, NULL, "%s has %d seat%s, and not %" PRId64, game->name, most,
                  most == 1 ? "" : "s", seats);
    return NULL;
}

static const struct game *choose_seats(const struct script *script, int seats, struct error *error)
{
    const struct game *any = &script->with_seats[0];
    return seats == 0 ? script_fit_seats(any, 1 + script->bot_count)
                      : with_seats(any, seats, error);
}

static const struct game *find_game(const char *name, const void *definition, size_t size,
                                    int seats, bool is_trusted, struct error *error)
{
    pthread_mutex_lock(&lock);
    const struct script *script = known;
    while (script && (script->definition.size != size || strcmp(script->name, name) != 0 ||
                      memcmp(script->definition.data, definition, size) != 0))
        script = script->next;
    if (!script && refuses_strangers && !is_trusted)
        error_set(error, "unknown_game",
                  "it carries a game, or a version of one, that this "
                  "server's organiser has not given it");
    else if (!script)
        script = create(name, definition, size, error);
    pthread_mutex_unlock(&lock);
    return script ? choose_seats(script, seats, error) : NULL;
}

const struct game *script_find_game(const char *name, const void *definition, size_t size,
                                    int seats, struct error *error)
{
    return find_game(name, definition, size, seats, false, error);
}

const struct game *script_add_game(const char *name, const void *definition, size_t size, int seats,
                                   struct error *error)
{
    return find_game(name, definition, size, seats, true, error);
}

void script_refuse_strangers(void)
{
    pthread_mutex_lock(&lock);
    refuses_strangers = true;
    pthread_mutex_unlock(&lock);
}

const struct game *script_fit_seats(const struct game *game, size_t wanted)
{
    const struct script *script = game->script;
    if (!script)
        return game;
    int seats = wanted < (size_t)script->most_seats ? (int)wanted : script->most_seats;
    return &script->with_seats[(seats > script->least_seats ? seats : script->least_seats) - 1];
}

bool script_set_seats(struct rules *rules, int64_t seats, struct error *error)
{
    const struct game *game = with_seats(rules->game, seats, error);
    if (game)
        rules->game = game;
    return game != NULL;
}
