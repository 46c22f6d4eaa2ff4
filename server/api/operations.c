/* Every operation: its name, who may call it, and what it takes. */
#include "server/api/handlers/handlers.h"

#define GAME                                                                                       \
    {                                                                                              \
        "game", A_TEXT, REQUIRED                                                                   \
    }
#define NAME                                                                                       \
    {                                                                                              \
        "name", A_TEXT, REQUIRED                                                                   \
    }
#define MATCH                                                                                      \
    {                                                                                              \
        "match", A_TEXT, REQUIRED                                                                  \
    }
#define DRY_RUN                                                                                    \
    {                                                                                              \
        "dry_run", A_FLAG                                                                          \
    }

/* clang-format off */
static const struct operation operations[] = {
    {"about", FOR_STRANGERS, LOOKS, .start = start_about},
    {"notice", FOR_ANYONE, LOOKS, .start = start_notice},
    {"status", FOR_ANYONE, LOOKS, {{"limit", AN_INTEGER}}, start_status},
    {"games", FOR_ANYONE, LOOKS, .read = read_games},
    {"game", FOR_VIEWERS, LOOKS, {GAME}, .read = read_game},
    {"leaderboard", FOR_ANYONE, LOOKS,
     {GAME, {"tournament", AN_INTEGER}, {"pairs", A_FLAG}, {"format", A_TEXT}}, start_leaderboard},
    {"tournaments", FOR_ANYONE, LOOKS,
     {GAME, {"kind", A_TEXT}, {"before", AN_INTEGER}, {"limit", AN_INTEGER}},
     .read = read_tournaments},
    {"bots", FOR_ANYONE, LOOKS, {GAME}, .read = read_bots},
    {"bot", FOR_VIEWERS, LOOKS, {GAME, NAME}, .read = read_bot},
    {"bot_name", FOR_VIEWERS, LOOKS, {GAME, NAME, {"from_file", A_FLAG}}, .read = read_bot_name},
    {"source", FOR_VIEWERS, LOOKS, {GAME, NAME, {"version", AN_INTEGER}}, .read = read_source},
    {"decode", FOR_ANYONE, LOOKS, {{"file", A_TEXT, REQUIRED}}, .read = read_decoded},
    {"provisional", FOR_VIEWERS, LOOKS, {GAME, NAME}, start_provisional},
    {"matches", FOR_ANYONE, LOOKS,
     {GAME, {"tournament", AN_INTEGER}, {"provisional", A_FLAG}, {"bot", A_TEXT},
      {"opponent", A_TEXT}, {"outcome", A_TEXT}, {"voided", A_FLAG}, {"cursor", AN_INTEGER},
      {"limit", AN_INTEGER}, {"tie", AN_INTEGER}},
     .read = read_matches},
    {"match", FOR_VIEWERS, LOOKS, {MATCH}, .read = read_match},
    {"replay", FOR_ANYONE, LOOKS, {MATCH}, .read = read_replay},
    {"film", FOR_VIEWERS, LOOKS, {{"match", A_TEXT}, {"replay", A_TEXT}}, start_film},
    {"play", FOR_ANYONE, ACTS,
     {GAME, {"opponent", A_TEXT}, {"seat", AN_INTEGER}, {"seats", AN_INTEGER}, {"rules", AN_OBJECT},
      {"assist", A_FLAG}},
     start_play},
    {"steer", FOR_STRANGERS, ACTS,
     {{"live", A_TEXT, REQUIRED}, {"actions", A_LIST, REQUIRED}, {"step", AN_INTEGER}}, start_steer},
    {"pause", FOR_STRANGERS, ACTS,
     {{"live", A_TEXT, REQUIRED}, {"paused", A_FLAG, REQUIRED}}, start_pause},
    {"detach", FOR_STRANGERS, ACTS, {{"live", A_TEXT, REQUIRED}}, start_detach},
    {"abandon", FOR_STRANGERS, ACTS, {{"live", A_TEXT, REQUIRED}}, start_abandon},

    {"register", FOR_STRANGERS, ACTS, {NAME, {"invitation", A_TEXT}}, start_register},
    {"join_code", FOR_STRANGERS, LOOKS, {{"code", A_TEXT, REQUIRED}}, start_join_code},
    {"join", FOR_STRANGERS, ACTS, {{"code", A_TEXT, REQUIRED}}, start_join},
    {"account", FOR_ACCOUNTS, LOOKS, .read = read_account},
    {"submit", FOR_ACCOUNTS, SUBMITS,
     {GAME, NAME, {"source", A_TEXT, REQUIRED}, {"wait", A_FLAG}, {"strict", A_FLAG},
      {"note", A_TEXT}, {"from_file", A_FLAG}},
     start_submit},
    {"submission", FOR_ACCOUNTS, LOOKS, {{"submission", AN_INTEGER, REQUIRED}}, start_submission},
    {"try", FOR_ACCOUNTS, ACTS,
     {GAME, {"source", A_TEXT, REQUIRED}, {"name", A_TEXT}, {"opponent", A_TEXT}, {"seed", A_TEXT},
      {"seat", AN_INTEGER}, {"seats", AN_INTEGER}, {"film", A_FLAG}, {"check", A_FLAG}},
     start_try},
    {"revert", FOR_ACCOUNTS, SUBMITS, {GAME, NAME, {"version", AN_INTEGER, REQUIRED}}, start_revert},
    {"withdraw", FOR_ACCOUNTS, SUBMITS, {GAME, NAME}, start_withdraw},

    {"run", FOR_ORGANISER, ACTS,
     {GAME, {"round", A_TEXT}, {"final", A_FLAG}, {"knockout", AN_INTEGER}, {"hidden", A_FLAG},
      DRY_RUN},
     start_run},
    {"cancel", FOR_ORGANISER, ACTS, {{"tournament", AN_INTEGER, REQUIRED}}, start_cancel},
    {"recount", FOR_ORGANISER, ACTS,
     {{"tournament", AN_INTEGER, REQUIRED}, {"withdrawn", A_FLAG}, DRY_RUN}, start_recount},
    {"costs", FOR_ORGANISER, LOOKS, {GAME}, start_costs},
    {"faults", FOR_ORGANISER, LOOKS, .start = start_faults},
    {"disqualify", FOR_ORGANISER, ACTS,
     {GAME, NAME, {"reason", A_TEXT, REQUIRED}, DRY_RUN}, start_disqualify},
    {"reinstate", FOR_ORGANISER, ACTS, {GAME, NAME, DRY_RUN}, start_reinstate},
    {"invite", FOR_ORGANISER, ACTS, {{"count", AN_INTEGER}}, start_invite},
    {"reset_token", FOR_ORGANISER, ACTS, {NAME, {"member", AN_INTEGER}}, start_reset_token},
    {"backup", FOR_ORGANISER, ACTS, .start = start_backup},
    {"reload", FOR_ORGANISER, ACTS, {DRY_RUN}, start_reload},
    {"set_notice", FOR_ORGANISER, ACTS, {{"text", A_TEXT, REQUIRED}, DRY_RUN}, start_set_notice},

    {"import", FOR_ORGANISER, ACTS,
     {{"roster", A_TEXT, REQUIRED}, {"encoding", A_TEXT}, {"columns", AN_OBJECT},
      {"namesakes", A_TEXT}, {"join", A_FLAG}, DRY_RUN},
     start_import},
    {"add", FOR_ORGANISER, ACTS,
     {NAME, {"team", A_TEXT}, {"namesakes", A_TEXT}, {"join", A_FLAG}}, start_add},
    {"accounts", FOR_ORGANISER, LOOKS, {{"format", A_TEXT}, {"site", A_TEXT}}, .read = read_accounts},
    {"suspend", FOR_ORGANISER, ACTS, {NAME, {"lift", A_FLAG}}, start_suspend},
    {"rename", FOR_ORGANISER, ACTS,
     {NAME, {"to", A_TEXT, REQUIRED}, {"game", A_TEXT}, {"member", AN_INTEGER}}, start_rename},
    {"erase", FOR_ORGANISER, ACTS, {NAME, {"member", AN_INTEGER}}, start_erase},

    {"extend", FOR_ORGANISER, ACTS,
     {NAME, {"until", A_TEXT}, {"round", A_TEXT}, {"game", A_TEXT}, DRY_RUN}, start_extend},
    {"reveal", FOR_ORGANISER, ACTS, {{"tournament", AN_INTEGER}, {"ties", AN_INTEGER}}, start_reveal},
    {"marks", FOR_ORGANISER, LOOKS,
     {GAME, {"tournament", AN_INTEGER}, {"round", A_TEXT}, {"all", A_FLAG}, {"format", A_TEXT}},
     .read = read_marks},
    {"export", FOR_ORGANISER, LOOKS, {{"cursor", AN_INTEGER}, {"format", A_TEXT}},
     .read = read_export},
    {"similar", FOR_ORGANISER, LOOKS,
     {GAME, {"tournament", AN_INTEGER}, {"bot", A_TEXT}, {"other", A_TEXT}, {"limit", AN_INTEGER},
      {"ignore", A_LIST}},
     start_similar},
    {"enter", FOR_ORGANISER, SUBMITS,
     {GAME, {"source", A_TEXT, REQUIRED}, {"path", A_TEXT}, {"owner", A_TEXT}, {"name", A_TEXT},
      DRY_RUN},
     start_enter},
    {"house", FOR_ORGANISER, ACTS, {GAME, {"names", A_LIST}}, start_house},
};
/* clang-format on */

const struct operation *operation_find(const char *name, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (strcmp(operations[i].name, name) == 0)
            return &operations[i];

    struct buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        buffer_append_item(&known, operations[i].name);
    if (*name)
        error_set(error, "unknown_op", "there is no operation \"%.64s\"; the operations are %s",
                  name, known.data);
    else
        error_set(error, "bad_request", "a request needs \"op\", one of %s", known.data);
    buffer_finish(&known);
    return NULL;
}

enum api_access api_access_of(const char *name)
{
    struct error unknown;
    const struct operation *operation = operation_find(name, &unknown);
    if (!operation)
        return API_UNKNOWN;
    if (operation->effect != LOOKS)
        return API_ACT;
    return operation->permission <= FOR_VIEWERS ? API_PUBLIC_READ : API_PRIVATE_READ;
}
