#include "server/cli/game/file.h"

#include "engine/base/memory.h"
#include "engine/own/script.h"
#include "server/cli/local/runner.h"
#include "server/util/files.h"

#include <stdlib.h>

struct name game_file_name(const char *path)
{
    struct name name;
    const char *file = path_file_name(path);
    char *stem =
        string_format("%.*s", (int)(strlen(file) - (path_is_lua(file) ? strlen(".lua") : 0)), file);
    name_from_text(&name, stem);
    free(stem);
    return name;
}

static const struct game *define(const char *name, const struct source *source,
                                 const struct buffer *description, struct error *error)
{
    struct buffer definition = {0};
    script_define(source, description, &definition);
    const struct game *game = NULL;
    if (definition.size <= SCRIPT_MAX_DEFINITION)
        game = script_add_game(name, definition.data, definition.size, 0, error);
    else
        error_set(error, "too_large",
                  "the game and its bots come to over %d KiB, even when compressed",
                  SCRIPT_MAX_DEFINITION >> 10);
    buffer_finish(&definition);
    return game;
}

static bool describe(const struct game *blank, bool is_confined, struct result *result,
                     struct error *error)
{
    struct setting setting;
    struct runner runner;
    setting_init(&setting, blank);
    runner_init(&runner, (struct local_options){1, {.unconfined = !is_confined}}, NULL);
    bool is_described =
        runner_play(&runner, &(struct job){&setting, "", .kind = JOB_DESCRIBE}, result, 1, error) &&
        (result->flaw.size == 0 || REFUSE(error, GAME_FAULT, "%s", result->flaw.data));
    runner_finish(&runner);
    setting_finish(&setting);
    return is_described;
}

/* The game's sandbox knows its file as NAME.lua. */
static void name_true_file(struct error *error, const char *path, const struct game *blank)
{
    struct error cause = *error;
    if (blank && text_starts_with(cause.message, blank->script->file))
        error_set(error, cause.code, "%s%s", path, cause.message + strlen(blank->script->file));
    else
        error_locate(error, "%s", path);
}

const struct game *game_file_load(const char *path, const char *name, bool is_confined,
                                  struct error *error)
{
    struct name own = game_file_name(path);
    struct buffer content = {0};
    struct source source = {0};
    struct result result = {0};
    const struct game *blank = NULL;
    const struct game *game = NULL;
    name = name ? name : own.text;
    if (!file_read(path, source_largest_file(SCRIPT_MAX_SOURCE), &content, error)) {
        buffer_finish(&content);
        return NULL;
    }
    if ((!registry_is_built_in(name) ||
         FAIL(error, "%s is a built-in game: give the file another name", name)) &&
        source_decode(&source, buffer_text(&content), content.size, SCRIPT_MAX_SOURCE, error) &&
        (blank = define(name, &source, &result.log, error)) &&
        describe(blank, is_confined, &result, error))
        game = define(name, &source, &result.log, error);
    if (!game)
        name_true_file(error, path, blank);
    result_finish(&result);
    source_finish(&source);
    buffer_finish(&content);
    return game;
}
