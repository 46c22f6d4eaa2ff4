#include "server/documents/repeat.h"

#include "engine/base/memory.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

void repeat_append_word(struct buffer *command, const char *word)
{
    static const char plain[] =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-+=./,:";
    const char *quote = !*word || word[strspn(word, plain)] ? "'" : "";
    buffer_format(command, " %s", quote);
    for (; *word; word++)
        buffer_format(command, *word == '\'' ? "'\\'%c" : "%c", *word);
    buffer_append_text(command, quote);
}

void repeat_begin(struct buffer *command, const char *game, const char *const bots[], int seats,
                  const char *seed)
{
    buffer_append_text(command, "koth match");
    repeat_append_word(command, game);
    for (int seat = 0; seat < seats; seat++)
        repeat_append_word(command, bots[seat]);
    buffer_append_text(command, " --seed");
    repeat_append_word(command, seed);
}

void repeat_append_flags(struct buffer *command, const struct setting *setting)
{
    const struct rules *rules = &setting->rules;
    struct setting usual;
    setting_init(&usual, rules->game);
    for (size_t i = 0; i < rules->game->option_count; i++) {
        if (strcmp(rules->values[i].text, usual.rules.values[i].text) == 0)
            continue;
        char *rule = string_format("%s=%s", rules->game->options[i].name, rules->values[i].text);
        buffer_append_text(command, " --rule");
        repeat_append_word(command, rule);
        free(rule);
    }
    for (size_t i = 0; i < limits_count(); i++)
        if (limits_value(&setting->limits, i) != limits_value(&usual.limits, i))
            buffer_format(command, " --limit %s=%" PRId64, limits_name(i),
                          limits_value(&setting->limits, i));
    setting_finish(&usual);
}

json_t *repeat_match(const struct setting *setting, const char *game, const char *const bots[],
                     const char *seed)
{
    struct buffer command = {0};
    repeat_begin(&command, game, bots, setting->rules.game->seats, seed);
    repeat_append_flags(&command, setting);
    json_t *text = json_clean(command.data);
    buffer_finish(&command);
    return text;
}
