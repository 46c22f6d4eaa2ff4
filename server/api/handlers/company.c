#include "server/api/handlers/company.h"

#include "engine/own/script.h"
#include "engine/ranking/deal.h"

static const struct game *game_of(const struct company *company)
{
    return company->setting.rules.game;
}

bool company_init(struct company *company, const struct call *call, struct error *error)
{
    int64_t seat = json_get_integer(call->request, "seat");
    setting_copy(&company->setting, &config_of_game(call_config(call), call->game)->setting);
    if (json_has(call->request, "seats") &&
        !script_set_seats(&company->setting.rules, json_get_integer(call->request, "seats"), error))
        return false;
    if (seat >= game_of(company)->seats)
        return FAIL(error, "\"seat\" must be less than %d in %s", game_of(company)->seats,
                    call->game->name);
    company->seat = (int)seat;
    return true;
}

void company_finish(struct company *company)
{
    setting_finish(&company->setting);
    for (int bot = 0; bot < MATCH_MAX_BOTS; bot++)
        source_finish(&company->sources[bot]);
}

bool company_wants_opponent(const struct company *company, const struct call *call)
{
    return game_of(company)->seats == 2 || json_has(call->request, "opponent");
}

int company_opponent(const struct company *company)
{
    return (company->seat + 1) % match_size(game_of(company));
}

static bool is_taken(const struct company *company, const struct name *name)
{
    for (int bot = 0; bot < company->count; bot++)
        if (strcasecmp(company->names[bot].text, name->text) == 0)
            return true;
    return false;
}

static void seat_house_bot(struct company *company, int seat, const struct asset *file)
{
    struct name name;
    name_from_path(&name, file->path);
    for (unsigned number = 2; is_taken(company, &name); number++) {
        name_from_path(&name, file->path);
        name_add_number(&name, number);
    }
    company->names[seat] = name;
    source_init(&company->sources[seat], file->data, file->size);
}

/* Only a host's game has seats to spare. */
void company_fill(struct company *company, const char *names[])
{
    const struct game *game = game_of(company);
    size_t named = 1 + (company->names[company_opponent(company)].text[0] != '\0');
    company->count = game->seats == 1 ? (int)named : game->seats;
    for (int turn = (int)named; turn < company->count; turn++) {
        int seat = (company->seat + turn) % game->seats;
        size_t index = deal_fill(game->seats, company->seat, seat, named, game->script->bot_count);
        seat_house_bot(company, seat, &game->script->bots[index - named]);
    }
    for (int bot = 0; bot < company->count; bot++)
        names[bot] = company->names[bot].text;
}
