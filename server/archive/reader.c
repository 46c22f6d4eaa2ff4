#include "server/archive/reader.h"

#include "engine/base/memory.h"
#include "server/archive/contents.h"
#include "server/documents/export.h"
#include "server/documents/listing.h"
#include "server/util/json.h"

#include <string.h>

enum { PAGE_SIZE = 50 };

struct search {
    const char *bot, *opponent; /* as the board spells them, or "" */
    struct outcome_filter outcomes;
    json_t *strangers; /* its keys are the copies that were not asked for */
    int64_t found;
};

static bool fits(const struct search *search, const json_t *listed, const char *owner)
{
    const char *first = "";
    const char *second = "";
    json_unpack((json_t *)listed, "{s:[ss]}", "bots", &first, &second);
    int seat = strcmp(first, owner) != 0;
    bool is_named = *search->bot || *search->opponent;
    const char *other = seat ? first : second;
    if ((!is_named && seat != 0) || json_object_get(search->strangers, first) ||
        json_object_get(search->strangers, second) ||
        (*search->bot && *search->opponent && strcmp(other, search->opponent) != 0))
        return false;
    struct judgement judgement = {strcmp(json_get_text(listed, "reason"), "voided") != 0};
    if (json_has(listed, "winner"))
        judgement.order = json_get_integer(listed, "winner") == 0 ? 1 : -1;
    return listing_passes(&search->outcomes, judgement, seat);
}

static bool prepare_search(const struct contents *contents, const json_t *request,
                           struct search *search, size_t *only, struct error *error)
{
    size_t bot, opponent;
    if (!listing_read_filter(&search->outcomes, request, error) ||
        !contents_find_bot(contents, json_get_text(request, "bot"), &bot, error) ||
        !contents_find_bot(contents, json_get_text(request, "opponent"), &opponent, error))
        return false;
    *only = bot != NOBODY ? bot : opponent;
    search->bot = contents_name(contents, bot);
    search->opponent = contents_name(contents, opponent);
    for (size_t rank = 0; rank < json_array_size(contents->standings); rank++)
        if (json_has(json_array_get(contents->standings, rank), "copy_of") && rank != bot &&
            rank != opponent)
            json_object_set_new(search->strangers, contents_name(contents, rank), json_true());
    return bot == NOBODY || bot != opponent ||
           FAIL(error, "%s does not play itself: name another opponent", search->bot);
}

/* The cursor is the number of matches on earlier pages. */
static bool answer_matches(const struct contents *contents, const json_t *request, json_t *reply,
                           struct error *error)
{
    struct search search = {.strangers = json_object()};
    int64_t cursor = json_get_integer(request, "cursor");
    json_t *page = json_array();
    size_t only;
    bool sound = prepare_search(contents, request, &search, &only, error);
    for (size_t rank = 0;
         sound && rank < json_array_size(contents->standings) && search.found - cursor <= PAGE_SIZE;
         rank++) {
        json_t *list = only == NOBODY || only == rank ? contents_read_list(contents, rank, error)
                                                      : json_array();
        size_t index;
        json_t *listed;
        json_array_foreach (list, index, listed) {
            if (!fits(&search, listed, contents_name(contents, rank)) || search.found++ < cursor ||
                json_array_size(page) == PAGE_SIZE)
                continue;
            json_object_del(listed, "result");
            json_object_del(listed, "replay");
            json_object_del(listed, "films");
            json_array_append(page, listed);
        }
        sound = list != NULL;
        json_decref(list);
    }
    json_object_set(reply, "tournament", json_object_get(contents->board, "tournament"));
    json_object_set_new(reply, "matches", page);
    json_object_set_new(reply, "cursor",
                        json_id(search.found - cursor > PAGE_SIZE ? cursor + PAGE_SIZE : 0));
    json_decref(search.strangers);
    return sound;
}

bool reader_read_replay(const char *path, const char *match, struct buffer *out,
                        struct error *error)
{
    struct contents contents;
    bool read =
        contents_open(&contents, path, error) && contents_read_replay(&contents, match, out, error);
    contents_close(&contents);
    return read;
}

static bool answer_replay(const struct contents *contents, const json_t *request, json_t *reply,
                          struct error *error)
{
    struct buffer file = {0};
    bool read = contents_read_replay(contents, json_get_text(request, "match"), &file, error);
    json_object_set_new(reply, "replay", json_base64(&file));
    buffer_finish(&file);
    return read;
}

static bool answer_match(const struct contents *contents, const json_t *request, json_t *reply,
                         struct error *error)
{
    json_t *listed = contents_find_match(contents, json_get_text(request, "match"), error);
    json_t *match = json_object_get(listed, "result");
    json_object_update_new(match,
                           json_pack("{s:O?, s:O?, s:O?, s:{s:O?, s:O?}, s:b}", "rules",
                                     json_object_get(contents->board, "rules"), "match",
                                     json_object_get(listed, "match"), "tournament",
                                     json_object_get(contents->board, "tournament"), "counted",
                                     "winner", json_object_get(listed, "winner"), "reason",
                                     json_object_get(listed, "reason"), "has_replay", true));
    json_object_set(reply, "match", match);
    json_decref(listed);
    return listed != NULL;
}

static bool answer_leaderboard(const struct contents *contents, const json_t *request,
                               json_t *reply, struct error *error)
{
    if (!json_get_flag(request, "pairs"))
        json_object_del(contents->board, "pairs");
    if (!json_has(request, "format"))
        return json_object_set(reply, "leaderboard", contents->board) == 0;
    struct buffer text = {0};
    bool is_csv = strcmp(json_get_text(request, "format"), "csv") == 0;
    (is_csv ? export_csv : export_markdown)(contents->board, &text);
    json_object_set_new(reply, "text", json_string(text.data));
    buffer_finish(&text);
    return true;
}

static bool check_subject(const struct contents *contents, const json_t *request,
                          struct error *error)
{
    const char *game = json_get_text(contents->board, "game");
    int64_t tournament = json_get_integer(contents->board, "tournament");
    return ((!json_has(request, "game") || strcmp(json_get_text(request, "game"), game) == 0) &&
            (!json_has(request, "tournament") ||
             json_get_integer(request, "tournament") == tournament) &&
            !json_get_flag(request, "provisional")) ||
           REFUSE(error, "not_found", "%s holds only %s tournament %lld", contents->path, game,
                  (long long)tournament);
}

json_t *reader_answer(const char *path, const json_t *request)
{
    static const struct {
        const char *op;
        bool (*answer)(const struct contents *, const json_t *, json_t *, struct error *);
    } operations[] = {{"leaderboard", answer_leaderboard},
                      {"matches", answer_matches},
                      {"match", answer_match},
                      {"replay", answer_replay}};
    size_t index = 0;
    while (strcmp(operations[index].op, json_get_text(request, "op")) != 0)
        REQUIRE(++index < COUNT_OF(operations));

    struct contents contents;
    struct error error;
    json_t *reply = json_pack("{s:b}", "ok", true);
    if (!contents_open(&contents, path, &error) || !check_subject(&contents, request, &error) ||
        !operations[index].answer(&contents, request, reply, &error)) {
        json_decref(reply);
        reply = json_pack("{s:b, s:o}", "ok", false, "error", json_from_error(&error));
    }
    contents_close(&contents);
    return reply;
}
