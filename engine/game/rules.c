#include "engine/game/rules.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void rules_init(struct rules *rules, const struct game *game)
{
    *rules = (struct rules){.game = game, .version = game->version};
    for (size_t i = 0; i < game->option_count; i++) {
        struct error error;
        bool valid = rules_set(rules, game->options[i].name, game->options[i].preset, &error);
        REQUIRE(valid);
    }
}

void rules_finish(struct rules *rules)
{
    for (size_t i = 0; i < GAME_MAX_OPTIONS; i++)
        free(rules->values[i].text);
    *rules = (struct rules){0};
}

const struct game_option *rules_find_option(const struct game *game, const char *name,
                                            struct error *error)
{
    for (size_t i = 0; i < game->option_count; i++)
        if (strcmp(game->options[i].name, name) == 0)
            return &game->options[i];

    struct buffer known = {0};
    for (size_t i = 0; i < game->option_count; i++)
        buffer_append_item(&known, game->options[i].name);
    error_set(error, "unknown_rule", "%s has no rule \"%.64s\"; its rules are %s", game->name, name,
              known.size > 0 ? known.data : "fixed");
    buffer_finish(&known);
    return NULL;
}

int rules_find_choice(const struct game_option *option, const char *text)
{
    for (int i = 0; option->choices && option->choices[i]; i++)
        if (strcmp(option->choices[i], text) == 0)
            return i;
    return -1;
}

static bool parse_number(const struct game_option *option, const char *text,
                         struct option_value *value, struct error *error)
{
    bool whole = option->kind == OPTION_INTEGER;
    double number;
    if (!text_to_real(text, &number) || number < option->least || number > option->most ||
        (whole && number != (double)(int64_t)number))
        return FAIL(error, "%s must be a %s from %.15g to %.15g, not \"%.64s\"", option->name,
                    whole ? "whole number" : "number", option->least, option->most, text);
    /* The number is read back from its text, which is all that a replay keeps. */
    value->text = string_format("%.15g", number + 0.0);
    return text_to_real(value->text, &value->number);
}

/* A whole number is an integer to Lua, with every digit, unless the default is a float. */
static bool parse_lua_number(const struct game_option *option, const char *text,
                             struct option_value *value, struct error *error)
{
    int64_t whole;
    if (!text_to_real(text, &value->number))
        return FAIL(error, "%s must be a number, not \"%.64s\"", option->name, text);
    bool is_whole = value->number == floor(value->number) && fabs(value->number) < 1e15;
    bool wants_real = strpbrk(option->preset, ".e") != NULL;
    if (!wants_real && text_to_integer(text, &whole))
        value->text = string_format("%" PRId64, whole);
    else
        value->text = string_format(!is_whole    ? "%.17g"
                                    : wants_real ? "%.1f"
                                                 : "%.0f",
                                    value->number + 0.0);
    return true;
}

static bool parse_text(const struct game_option *option, const char *text,
                       struct option_value *value, struct error *error)
{
    if (strlen(text) > RULES_MAX_DOCUMENT || !text_is_clean(text, strlen(text)))
        return FAIL(error, "%s must be plain text, of at most %d bytes", option->name,
                    RULES_MAX_DOCUMENT);
    value->text = string_copy(text);
    return true;
}

static bool parse_flag(const struct game_option *option, const char *text,
                       struct option_value *value, struct error *error)
{
    if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
        return FAIL(error, "%s must be true or false, not \"%.64s\"", option->name, text);
    *value = (struct option_value){string_copy(text), strcmp(text, "true") == 0};
    return true;
}

static bool parse_choice(const struct game_option *option, const char *text,
                         struct option_value *value, struct error *error)
{
    int choice = rules_find_choice(option, text);
    if (choice >= 0) {
        *value = (struct option_value){string_copy(text), choice};
        return true;
    }
    struct buffer out = {0};
    bool valid = false;
    if (option->kind == OPTION_DOCUMENT) {
        valid = option->normalise(text, &out, error);
        if (valid)
            *value = (struct option_value){buffer_release(&out), -1};
    } else {
        for (size_t i = 0; option->choices[i]; i++)
            buffer_append_item(&out, option->choices[i]);
        error_set(error, NULL, "%s must be one of %s, not \"%.64s\"", option->name,
                  buffer_text(&out), text);
    }
    buffer_finish(&out);
    return valid;
}

static bool parse_value(const struct game_option *option, const char *text,
                        struct option_value *value, struct error *error)
{
    switch (option->kind) {
    case OPTION_INTEGER:
    case OPTION_REAL:
        return parse_number(option, text, value, error);
    case OPTION_FLAG:
        return parse_flag(option, text, value, error);
    case OPTION_NUMBER:
        return parse_lua_number(option, text, value, error);
    case OPTION_TEXT:
        return parse_text(option, text, value, error);
    default:
        return parse_choice(option, text, value, error);
    }
}

bool rules_accepts(const struct game_option *option, const char *text)
{
    struct option_value parsed = {0};
    bool valid = parse_value(option, text, &parsed, &(struct error){0});
    free(parsed.text);
    return valid;
}

bool rules_set(struct rules *rules, const char *name, const char *value, struct error *error)
{
    const struct game_option *option = rules_find_option(rules->game, name, error);
    struct option_value parsed = {0};
    if (!option || !parse_value(option, value, &parsed, error)) {
        free(parsed.text);
        return false;
    }
    struct option_value *slot = &rules->values[option - rules->game->options];
    free(slot->text);
    *slot = parsed;
    return true;
}

void rules_encode_options(const struct rules *rules, struct buffer *out)
{
    const struct game *game = rules->game;
    wire_put_unsigned(out, game->option_count);
    for (size_t i = 0; i < game->option_count; i++) {
        wire_put_text(out, game->options[i].name);
        wire_put_text(out, rules->values[i].text);
    }
}

bool rules_decode_options(struct rules *rules, struct wire *in, struct error *error)
{
    bool valid = true;
    for (size_t left = wire_get_unsigned(in, GAME_MAX_OPTIONS); left > 0 && valid; left--) {
        char *name = wire_get_text(in, RULES_MAX_NAME);
        char *value = wire_get_text(in, RULES_MAX_DOCUMENT);
        valid = !in->broken && rules_set(rules, name, value, error);
        free(name);
        free(value);
    }
    return in->broken ? FAIL(error, "its rule options are damaged") : valid;
}
