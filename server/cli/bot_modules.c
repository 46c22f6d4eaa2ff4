#include "server/cli/bot_modules.h"

#include "engine/source/tokens.h"
#include "server/util/json.h"

#include <stdlib.h>

bool bot_defines_actions(const struct bot *bot)
{
    static const char name[] = "getActions";
    for (struct token token = token_before(buffer_text(&bot->source.text)); token_next(&token);)
        if (memmem(token.text, token.size, name, strlen(name)))
            return true;
    return false;
}

/*
 * `modules` gets the file of each. One that requires itself is kept, to be told so. A rival is kept
 * too, unless this bot requires them all, which makes the folder its own.
 */
static void list_modules(struct bot *bot, json_t *rivals, json_t *modules)
{
    json_t *own = json_object();
    size_t rivals_taken = 0;
    const char *path;
    json_t *is_other;
    for (struct source_file file = source_main_file(buffer_text(&bot->source.text));
         source_next_file(&file);) {
        char *name = source_name_file(bot->file, file.path);
        json_object_set_new_nocheck(own, name, json_boolean(strcmp(name, bot->file) != 0));
        rivals_taken += json_has(rivals, name);
        free(name);
    }
    bot->requires_rival = rivals_taken > 0;
    bool owns_folder = rivals_taken + json_has(rivals, bot->file) == json_object_size(rivals);
    json_object_foreach (own, path, is_other)
        if (json_is_false(is_other) ||
            (!json_has(modules, path) && (owns_folder || !json_has(rivals, path))))
            json_object_set_nocheck(modules, path, is_other);
    json_decref(own);
}

json_t *bot_modules_find(struct bot files[], size_t count, size_t shared)
{
    json_t *rivals = json_object();
    json_t *modules = json_object();
    for (struct bot *bot = files; bot < files + count; bot++)
        if (!strchr(bot->file + shared + 1, '/') && bot_defines_actions(bot))
            json_object_set_new_nocheck(rivals, bot->file, json_true());
    for (struct bot *bot = files; bot < files + count; bot++)
        list_modules(bot, rivals, modules);
    json_decref(rivals);
    return modules;
}
