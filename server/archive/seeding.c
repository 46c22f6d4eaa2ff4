#include "server/archive/seeding.h"

#include "engine/base/memory.h"

#include <stdlib.h>

/* A source that has its seed keeps it. */
static void give(struct seeding *seeding, const json_t *players, const char *hash, json_t *seed)
{
    const json_t *player = json_object_get(players, hash);
    if (!player || !json_is_string(seed) || json_object_get(seeding->sources, hash))
        return;
    json_object_set(seeding->sources, hash, seed);
    seeding->latest = json_string_value(seed);
    seeding->players[json_integer_value(player)] = (struct seeded){
        json_object_size(seeding->sources), digest_of(seeding->latest, strlen(seeding->latest))};
}

void seeding_init(struct seeding *seeding, const struct round_robin *robin, json_t *earlier,
                  const char *fresh)
{
    *seeding = (struct seeding){
        robin, json_object(), .players = memory_zeroed(robin->player_count, sizeof(struct seeded))};
    json_t *players = json_object();
    for (uint32_t i = 0; i < robin->player_count; i++)
        json_object_set_new(players, digest_hex(&robin->players[i].entrant->source->hash).text,
                            json_integer(i));
    const char *hash;
    json_t *value;
    json_object_foreach (earlier, hash, value)
        give(seeding, players, hash, value);
    /* Bots that play alone must all meet the same seeds. */
    if (robin->game->seats == 1 && json_object_size(seeding->sources) < robin->player_count)
        json_object_clear(seeding->sources);
    json_t *seed = json_string_nocheck(fresh);
    json_object_foreach (players, hash, value)
        give(seeding, players, hash, seed);
    json_decref(seed);
    json_decref(players);
}

void seeding_finish(struct seeding *seeding)
{
    json_decref(seeding->sources);
    free(seeding->players);
    *seeding = (struct seeding){0};
}

struct seed seeding_seed(const struct seeding *seeding, const struct fixture *fixture,
                         const struct job *job)
{
    const uint32_t *seated = round_robin_seated(seeding->robin, fixture);
    const struct seeded *newest = &seeding->players[seated[0]];
    for (int seat = 1; seat < job_game(job)->seats; seat++)
        if (seeding->players[seated[seat]].arrival > newest->arrival)
            newest = &seeding->players[seated[seat]];
    return seed_derive(&newest->key, 0, fixture->leg, job);
}
