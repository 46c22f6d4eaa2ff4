#include "engine/games/registry.h"

#include "engine/base/memory.h"

#include <strings.h>

static const struct game *_Atomic enrolled[REGISTRY_MAX_GAMES];
static _Atomic size_t enrolled_count;

size_t registry_count(void)
{
    return registered_game_count + enrolled_count;
}

const struct game *registry_game(size_t index)
{
    REQUIRE(index < registry_count());
    return index < registered_game_count ? registered_games[index]
                                         : enrolled[index - registered_game_count];
}

/* It is the count if there is no such game. */
static size_t index_of(const char *name)
{
    size_t index = 0;
    while (index < registry_count() && strcmp(registry_game(index)->name, name) != 0)
        index++;
    return index;
}

size_t registry_index(const struct game *game)
{
    size_t index = index_of(game->name);
    REQUIRE(index < registry_count());
    return index;
}

const struct game *registry_find(const char *name, struct error *error)
{
    size_t index = index_of(name);
    if (index < registry_count())
        return registry_game(index);

    struct buffer known = {0};
    for (size_t i = 0; i < registry_count(); i++)
        buffer_append_item(&known, registry_game(i)->name);
    error_set(error, "unknown_game", "there is no game \"%.64s\"; the games are %s", name,
              buffer_text(&known));
    buffer_finish(&known);
    return NULL;
}

bool registry_is_built_in(const char *name)
{
    for (size_t i = 0; i < registered_game_count; i++)
        if (strcasecmp(registered_games[i]->name, name) == 0)
            return true;
    return false;
}

bool registry_enrol(const struct game *game, struct error *error)
{
    size_t index = index_of(game->name);
    if (index == REGISTRY_MAX_GAMES)
        return FAIL(error, "a server may have had %d games, with those that are built in",
                    REGISTRY_MAX_GAMES);
    enrolled[index - registered_game_count] = game;
    enrolled_count += index == registry_count();
    return true;
}

const struct game *registry_season(const char *name, const struct game *original)
{
    static struct season {
        struct game game;
        struct season *next;
    } * seasons;
    struct season *season = seasons;
    while (season && (season->game.original != original || strcmp(season->game.name, name) != 0))
        season = season->next;
    if (!season) {
        seasons = season = memory_copy(&(struct season){*original, seasons}, 1, sizeof *season);
        season->game.name = string_copy(name);
        season->game.original = original;
        season->game.is_enabled_by_default = false;
    }
    return &season->game;
}

bool registry_check_same_kind(const struct game *was, const struct game *game, struct error *error)
{
    return was->original == game->original ||
           FAIL(error, "games.%s: that has been %s%s here, so choose another name", was->name,
                was->original ? "a season of " : "a game of your own",
                was->original ? was->original->name : "");
}
