#include "engine/games/registry.h"

#include "engine/base/memory.h"

extern const struct game spacewar_game, pacman_game;

static const struct game *const games[] = {&spacewar_game, &pacman_game};
_Static_assert(COUNT_OF(games) <= REGISTRY_MAX_GAMES, "raise REGISTRY_MAX_GAMES");

size_t registry_count(void)
{
    return COUNT_OF(games);
}

const struct game *registry_game(size_t index)
{
    REQUIRE(index < COUNT_OF(games));
    return games[index];
}

size_t registry_index(const struct game *game)
{
    size_t index = 0;
    while (registry_game(index) != game)
        index++;
    return index;
}

const struct game *registry_find(const char *name, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (strcmp(games[i]->name, name) == 0)
            return games[i];

    struct buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        buffer_append_item(&known, games[i]->name);
    error_set(error, "unknown_game", "there is no game \"%.64s\"; the games are %s", name,
              buffer_text(&known));
    buffer_finish(&known);
    return NULL;
}
