#include "server/documents/faults.h"

#include "engine/base/memory.h"
#include "engine/own/script.h"
#include "server/documents/repeat.h"
#include "server/embedded/house.h"
#include "server/util/journal.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <time.h>

enum { MOST_KEPT = 50 };

void faults_finish(struct faults *faults)
{
    json_decref(faults->list);
}

void faults_forget_mended(struct faults *faults)
{
    for (size_t i = json_array_size(faults->list); i-- > 0;) {
        const json_t *fault = json_array_get(faults->list, i);
        const struct game *game = registry_find(json_get_text(fault, "game"), &(struct error){0});
        if (strcmp(digest_hex(&game->script->source.hash).text, json_get_text(fault, "version")) !=
            0)
            json_array_remove(faults->list, i);
    }
}

/* A message starts with its file and line, and a colon and a space end those. */
static bool is_the_same(const json_t *known, const json_t *fault)
{
    static const char *const keys[] = {"game", "version", "forfeited"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!json_equal(json_object_get(known, keys[i]), json_object_get(fault, keys[i])))
            return false;
    const char *message = json_get_text(known, "message");
    return strncmp(message, json_get_text(fault, "message"), strcspn(message, " ")) == 0;
}

/* A bot that is not the house's stands as the file that koth source would fill. */
static json_t *describe_repeat(const struct job *job, const char *file, const char *const bots[])
{
    const struct game *game = job_game(job);
    char *words[GAME_MAX_SEATS] = {0};
    for (int seat = 0; seat < game->seats; seat++) {
        bool is_house = house_find(game, bots[seat], &(struct error){0}) != NULL;
        words[seat] = job->sources[seat] && job->sources[seat]->text.size == 0
                          ? string_copy(REPEAT_STAND_IN)
                          : string_format("%s%s", bots[seat], is_house ? "" : ".lua");
    }
    json_t *command = repeat_match(job->setting, file, (const char *const *)words, job->seed);
    for (int seat = 0; seat < game->seats; seat++)
        free(words[seat]);
    return command;
}

static void add(struct faults *faults, const struct job *job, const char *message,
                const char *const bots[], const char *forfeited)
{
    const struct game *game = job_game(job);
    const char *file = config_of_game(faults->config, game)->file;
    file = file ? file : game->script->file;
    json_t *fault =
        json_pack("{s:s, s:o, s:s, s:o, s:s?, s:o, s:o?, s:o, s:i}", "game", game->name, "file",
                  json_clean(file), "version", digest_hex(&game->script->source.hash).text,
                  "message", json_clean(message), "forfeited", forfeited, "seed",
                  json_clean(job->seed), "repeat", bots ? describe_repeat(job, file, bots) : NULL,
                  "first_at", json_time(time(NULL)), "count", 1);
    faults->list = faults->list ? faults->list : json_array();
    size_t index;
    json_t *known;
    json_array_foreach (faults->list, index, known) {
        if (is_the_same(known, fault)) {
            json_object_set_new(known, "count", json_integer(json_get_integer(known, "count") + 1));
            json_decref(fault);
            return;
        }
    }
    journal(forfeited ? "game-broken-by-bot" : "game-failed", "game=%s seed=%s%s%s: %s%s%s",
            game->name, json_get_text(fault, "seed"), forfeited ? " forfeited=" : "",
            forfeited ? forfeited : "", message, bots ? "; repeat it with: " : "",
            json_get_text(fault, "repeat"));
    if (json_array_size(faults->list) == MOST_KEPT)
        json_array_remove(faults->list, 0);
    json_array_append_new(faults->list, fault);
}

void faults_note(struct faults *faults, const struct job *job, const struct result *result,
                 const char *const bots[])
{
    if (!job_game(job)->script)
        return;
    if (result->flaw.size > 0)
        add(faults, job, result->flaw.data, bots, NULL);
    for (int seat = 0; seat < job_game(job)->seats && bots; seat++)
        if (result->run.finishes[seat].forfeit == FORFEIT_ACTION)
            add(faults, job, buffer_text(&result->reports[seat].forfeit_message), bots, bots[seat]);
}
