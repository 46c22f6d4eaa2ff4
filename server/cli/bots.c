#include "server/cli/bots.h"

#include "engine/base/memory.h"
#include "server/cli/bot_files.h"
#include "server/cli/bot_modules.h"
#include "server/cli/command.h"
#include "server/cli/terminal.h"
#include "server/documents/describe.h"
#include "server/embedded/house.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <zip.h>

static void finish_bot(struct bot *bot)
{
    free(bot->file);
    free(bot->operand);
    free(bot->flaw);
    source_finish(&bot->source);
}

void bots_finish(struct bots *bots)
{
    for (size_t i = 0; i < bots->count; i++)
        finish_bot(&bots->items[i]);
    free(bots->items);
    *bots = (struct bots){0};
}

static bool is_taken(const struct bots *bots, const struct name *name)
{
    for (size_t i = 0; i < bots->count; i++)
        if (strcmp(bots->items[i].name.key, name->key) == 0)
            return true;
    return false;
}

static void give_name(const struct bots *bots, struct bot *bot, const char *path)
{
    struct name name;
    bot->name = (struct name){0};
    name_from_path(&name, path);
    for (unsigned number = 2; is_taken(bots, &name); number++) {
        name_from_path(&name, path);
        name_add_number(&name, number);
    }
    bot->name = name;
}

static struct bot *append(struct bots *bots, const char *path, const char *file)
{
    bots->items = memory_resize(bots->items, bots->count + 1, sizeof *bots->items);
    struct bot *bot = &bots->items[bots->count++];
    *bot = (struct bot){.file = string_copy(file)};
    give_name(bots, bot, path);
    return bot;
}

void bots_add_asset(struct bots *bots, const struct asset *asset)
{
    struct bot *bot = append(bots, asset->path, path_file_name(asset->path));
    struct name name;
    name_from_path(&name, asset->path);
    bot->operand = string_copy(name.text);
    source_init(&bot->source, asset->data, asset->size);
}

/* `path` is in the `zip`, if there is one, and `file` is the whole way to it. */
static void add_stored(struct bots *bots, zip_t *zip, const char *path, const char *file)
{
    struct bot *bot = append(bots, file, file);
    struct error error;
    size_t most = bots->setting ? (size_t)setting_limits(bots->setting).source : SOURCE_MAX_SIZE;
    bot->operand = string_format("%s%s", file[0] == '-' ? "./" : "", file);
    if (!bot_files_read(&bot->source, zip, path, file, most, &error)) {
        if (bots->setting && error.code && strcmp(error.code, "too_large") == 0)
            error_advise(&error, "--limit source=BYTES changes that");
        bot->flaw = string_copy(error.message);
    }
    bot->flaw_code = "bad_source";
}

static void add_file(struct bots *bots, const char *path)
{
    add_stored(bots, NULL, path, path);
}

/* A server knows a bot by its name alone, so it is easy to leave off the rest here too. */
static void suggest_file(const char *word, struct error *error)
{
    char *path = string_format("%s.lua", word);
    if (path_exists(path))
        error_set(error, "not_found", "there is no house bot %s; did you mean %s?", word, path);
    free(path);
}

static bool add_one(struct bots *bots, const struct game *game, const char *word,
                    struct error *error)
{
    if (path_exists(word)) {
        add_file(bots, word);
        return true;
    }
    if (strpbrk(word, "/."))
        return FAIL(error, "cannot read %s: %s", word, strerror(errno));
    const struct asset *asset = house_find(game, word, error);
    if (!asset && game->script)
        asset = asset_find(EXAMINERS "%s.lua", word);
    if (asset)
        bots_add_asset(bots, asset);
    else
        suggest_file(word, error);
    return asset != NULL;
}

bool bots_add(struct bots *bots, const struct game *game, const char *word, struct error *error)
{
    if (!add_one(bots, game, word, error))
        return false;
    const char *flaw = bots->items[bots->count - 1].flaw;
    return !flaw || REFUSE(error, "bad_source", "%s", flaw);
}

bool bots_spare(const char *output, struct error *error)
{
    return !output || !path_is_lua(output) ||
           REFUSE(error, USAGE, "%s is a name for a bot: give another file to write to", output);
}

/* Hidden files are editors' locks and the like, such as macOS's ._Viper.lua. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Calls `visit` with the path of each thing in the folder, in order. */
static bool walk(struct bots *bots, const char *folder,
                 void (*visit)(struct bots *bots, const char *path), struct error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        char *path = string_format("%s%s%s", folder, slash, entries[i]->d_name);
        visit(bots, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

static void add_if_bot(struct bots *bots, const char *path)
{
    if (path_is_lua(path) && !path_is_folder(path))
        add_file(bots, path);
}

static bool is_nameless(const struct bot *bot)
{
    return strcmp(path_file_name(bot->file), "bot.lua") == 0;
}

/* The owner is the folder that the file's path ends with, if it names one. */
static void find_owner(struct bot *bot)
{
    char *path = string_copy(bot->file);
    const char *folder = path_file_name(dirname(path));
    if (*folder && *folder != '.')
        name_from_path(&bot->owner, folder);
    free(path);
}

/* Of the files from `first` on, takes out those that another has as a module. */
static void drop_modules(struct bots *bots, size_t first, size_t shared)
{
    if (bots->count == first)
        return;
    struct bot *const end = bots->items + bots->count;
    json_t *modules = bot_modules_find(bots->items + first, bots->count - first, shared);
    bots->count = first;
    for (struct bot *bot = bots->items + first; bot < end; bot++) {
        if (json_get_flag(modules, bot->file)) {
            finish_bot(bot);
            continue;
        }
        struct bot *kept = &bots->items[bots->count++];
        *kept = *bot;
        give_name(bots, kept, kept->file);
    }
    json_decref(modules);
}

static void add_if_author(struct bots *bots, const char *path)
{
    struct error error;
    size_t first = bots->count;
    if (path_is_folder(path) && !walk(bots, path, add_if_bot, &error))
        remark("%s\n", error.message);
    drop_modules(bots, first, 0);
    for (size_t i = first; i < bots->count; i++) {
        struct bot *bot = &bots->items[i];
        find_owner(bot);
        if (is_nameless(bot))
            give_name(bots, bot, bot->owner.text);
    }
}

static void add_author(struct bots *bots, const char *path)
{
    size_t first = bots->count;
    add_if_author(bots, path);
    if (bots->count == first && path_is_folder(path))
        remark("%s has no .lua file, and is passed over\n", path);
}

static void mention_authors(const char *folder)
{
    struct bots below = {0};
    struct error error;
    size_t first = 0;
    walk(&below, folder, add_if_author, &error);
    while (first < below.count && !bot_defines_actions(&below.items[first]))
        first++;
    if (first < below.count)
        remark("%s has bots of its own, so those in its subfolders, such as %s, are passed over\n",
               folder, below.items[first].file);
    bots_finish(&below);
}

static bool add_folder(struct bots *bots, const char *folder, struct error *error)
{
    size_t before = bots->count;
    if (!walk(bots, folder, add_if_bot, error))
        return false;
    drop_modules(bots, before, strlen(folder));
    if (bots->count > before)
        mention_authors(folder);
    else if (!walk(bots, folder, add_author, error))
        return false;
    return bots->count > before || FAIL(error, "the folder %s has no .lua file", folder);
}

/* One author's src/bot.lua is just "bot". Among several authors, each goes by its folder. */
static void name_for_owners(struct bots *bots)
{
    size_t owned = 0;
    for (size_t i = 0; i < bots->count; i++)
        owned += *bots->items[i].owner.text != '\0';
    for (struct bot *bot = bots->items; owned > 1 && bot < bots->items + bots->count; bot++)
        if (*bot->owner.text && is_nameless(bot))
            give_name(bots, bot, bot->owner.text);
}

bool bots_add_many(struct bots *bots, const struct game *game, const char *word,
                   struct error *error)
{
    size_t first = bots->count;
    if (path_is_folder(word)) {
        if (!add_folder(bots, word, error))
            return false;
    } else if (strcmp(word, "house") == 0) {
        bots_add_house(bots, game);
    } else if (!add_one(bots, game, word, error)) {
        return false;
    }
    if (bots->count == first + 1 && is_nameless(&bots->items[first]))
        find_owner(&bots->items[first]);
    name_for_owners(bots);
    return true;
}

bool bots_add_zip(struct bots *bots, const char *path, struct error *error)
{
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!zip)
        return FAIL(error, "%s is neither a folder nor a ZIP file", path);
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        if (!name || !path_is_lua(name) || *name == '.' || strstr(name, "/."))
            continue;
        char *whole = string_format("%s/%s", path, name);
        add_stored(bots, zip, name, whole);
        free(whole);
    }
    zip_discard(zip);
    drop_modules(bots, 0, strlen(path));
    return bots->count > 0 || FAIL(error, "%s has no .lua file", path);
}

void bots_add_house(struct bots *bots, const struct game *game)
{
    for (const struct asset *asset = NULL; (asset = house_next(game, asset));)
        bots_add_asset(bots, asset);
}

struct loading {
    struct bots *bots;
    const struct setting *setting;
    const char *seed;
};

static bool next_loading(void *context, struct ticket *ticket)
{
    struct loading *loading = context;
    if (ticket->number == loading->bots->count)
        return false;
    const struct source *source = &loading->bots->items[ticket->number].source;
    ticket->task.job = job_against_itself(loading->setting, loading->seed, source, 0);
    return true;
}

static void take_loading(void *context, const struct ticket *ticket, struct result *result)
{
    struct loading *loading = context;
    struct bot *bot = &loading->bots->items[ticket->number];
    for (int seat = 0; seat < GAME_MAX_SEATS && !bot->flaw; seat++) {
        if (!result->run.finishes[seat].forfeit)
            continue;
        json_t *message = describe_message(&result->reports[seat].forfeit_message, bot->file);
        bot->flaw =
            string_copy(json_is_string(message) ? json_string_value(message) : "it does not load");
        bot->flaw_code = forfeit_code(result->run.finishes[seat].forfeit);
        json_decref(message);
    }
}

bool bots_try_loading(struct bots *bots, struct runner *runner, const struct setting *setting,
                      const char *seed, struct error *error)
{
    struct loading loading = {bots, setting, seed};
    return runner_run(runner, (struct supply){next_loading, take_loading, &loading}, error);
}
