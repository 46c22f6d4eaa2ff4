#include "engine/games/registry.h"

#include "engine/base/memory.h"

size_t registry_count(void)
{
    return registered_game_count;
}

const struct game *registry_game(size_t index)
{
    REQUIRE(index < registered_game_count);
    return registered_games[index];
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
    for (size_t i = 0; i < registered_game_count; i++)
        if (strcmp(registered_games[i]->name, name) == 0)
            return registered_games[i];

    struct buffer known = {0};
    for (size_t i = 0; i < registered_game_count; i++)
        buffer_append_item(&known, registered_games[i]->name);
    error_set(error, "unknown_game", "there is no game \"%.64s\"; the games are %s", name,
              buffer_text(&known));
    buffer_finish(&known);
    return NULL;
}
