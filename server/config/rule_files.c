#include "server/config/rule_files.h"

#include "server/util/files.h"

#include <errno.h>
#include <stdlib.h>

static bool set_from_file(struct rules *rules, const struct game_option *option, const char *path,
                          struct error *error)
{
    struct buffer text = {0};
    bool set = false;
    if (!path_exists(path) && errno == ENOENT) {
        for (size_t i = 0; option->choices[i]; i++)
            buffer_append_item(&text, option->choices[i]);
        error_set(error, NULL, "%s: \"%s\" is neither a file nor one of %s", option->name, path,
                  buffer_text(&text));
    } else if (file_read_text(path, RULES_MAX_DOCUMENT, &text, error)) {
        buffer_append_byte(&text, '\n'); /* so that it cannot be taken for a choice */
        set = rules_set(rules, option->name, text.data, error) || FAILED_AT(error, "%s", path);
    }
    buffer_finish(&text);
    if (!set)
        error->code = RULE_FILE_REFUSED;
    return set;
}

bool rule_files_set(struct rules *rules, const char *name, const char *value, const char *neighbour,
                    struct error *error)
{
    const struct game_option *option = rules_find_option(rules->game, name, error);
    if (!option)
        return false;
    if (option->kind != OPTION_DOCUMENT || rules_find_choice(option, value) >= 0)
        return rules_set(rules, name, value, error);
    char *path = path_beside(neighbour, value);
    bool set = set_from_file(rules, option, path, error);
    free(path);
    return set;
}
