#include "server/archive/reader.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/archive/contents.h"
#include "server/documents/export.h"
#include "server/documents/listing.h"
#include "server/util/json.h"

#include <string.h>

enum { PAGE_SIZE = 50 };

struct search {
    const char *bot, *opponent; /* as the board spells them, or "" */
    const char *originals[2];   /* in a deal, whose seats those two have if they are copies */
    struct outcome_filter outcomes;
    json_t *strangers; /* its keys are the copies that were not asked for */
    int64_t tie;       /* of the knock-out, or 0 for the standings' matches */
    int64_t cursor, found;
    json_t *page;
};

/* Gives `name` the seats of its `original`, which may be NULL. Returns its first seat, or -1. */
static int seat_bot(json_t *bots, const char *name, const char *original)
{
    int first = -1;
    for (size_t seat = json_array_size(bots); seat-- > 0;) {
        const char *seated = json_string_value(json_array_get(bots, seat));
        if (seated && strcmp(seated, original ? original : name) == 0) {
            json_array_set_new(bots, seat, json_string(name));
            first = (int)seat;
        }
    }
    return first;
}

/* Each of a match's bots lists it. With no bot named, it is taken from the one that its id names.
 */
static bool fits(const struct search *search, json_t *listed, const char *owner)
{
    json_t *bots = json_object_get(listed, "bots");
    const char *id = json_get_text(listed, "match");
    int seat = seat_bot(bots, search->bot, search->originals[0]);
    int other = seat_bot(bots, search->opponent, search->originals[1]);
    bool is_first = search->tie || (text_starts_with(id, owner) && id[strlen(owner)] == '.');
    if (json_get_integer(listed, "tie") != search->tie || (*search->bot && seat < 0) ||
        (*search->opponent && (other < 0 || other == seat)) ||
        (!*search->bot && !*search->opponent && !is_first))
        return false;
    for (size_t i = 0; i < json_array_size(bots); i++)
        if (json_object_get(search->strangers, json_string_value(json_array_get(bots, i))))
            return false;
    struct judgement judgement = listing_read_judgement(listed);
    return listing_passes(&search->outcomes, &judgement, seat, other);
}

/* A deal lists only an original's matches. */
static const char *find_original(const struct contents *contents, size_t rank)
{
    const json_t *row = json_array_get(contents->standings, rank);
    return json_has(contents->board, "seats") ? json_string_value(json_object_get(row, "copy_of"))
                                              : NULL;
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
    if (find_original(contents, *only) &&
        !contents_find_bot(contents, find_original(contents, *only), only, error))
        return false;
    search->originals[0] = search->tie ? NULL : find_original(contents, bot);
    search->originals[1] = search->tie ? NULL : find_original(contents, opponent);
    search->bot = contents_name(contents, bot);
    search->opponent = contents_name(contents, opponent);
    for (size_t rank = 0; rank < json_array_size(contents->standings) && !search->tie; rank++)
        if (json_has(json_array_get(contents->standings, rank), "copy_of") && rank != bot &&
            rank != opponent)
            json_object_set_new(search->strangers, contents_name(contents, rank), json_true());
    return bot == NOBODY || bot != opponent ||
           FAIL(error, "%s does not play itself: name another opponent", search->bot);
}

/* It takes over `list`, and is false if there is none. */
static bool search_list(struct search *search, json_t *list, const char *owner)
{
    size_t index;
    json_t *listed;
    json_array_foreach (list, index, listed) {
        if (!fits(search, listed, owner) || search->found++ < search->cursor ||
            json_array_size(search->page) == PAGE_SIZE)
            continue;
        json_object_del(listed, "result");
        json_object_del(listed, "replay");
        json_object_del(listed, "films");
        json_array_append(search->page, listed);
    }
    bool is_sound = list != NULL;
    json_decref(list);
    return is_sound;
}

/* The cursor is the number of matches on earlier pages. */
static bool answer_matches(const struct contents *contents, const json_t *request, json_t *reply,
                           struct error *error)
{
    int64_t cursor = json_get_integer(request, "cursor");
    struct search search = {.strangers = json_object(),
                            .tie = json_get_integer(request, "tie"),
                            .cursor = cursor,
                            .page = json_array()};
    size_t only;
    bool sound = prepare_search(contents, request, &search, &only, error) &&
                 (!search.tie || search_list(&search, contents_read_ties(contents, error), ""));
    for (size_t rank = 0; sound && !search.tie && rank < json_array_size(contents->standings) &&
                          search.found - cursor <= PAGE_SIZE;
         rank++)
        if (only == NOBODY || only == rank)
            sound = search_list(&search, contents_read_list(contents, rank, error),
                                contents_name(contents, rank));
    json_object_set(reply, "tournament", json_object_get(contents->board, "tournament"));
    json_object_set_new(reply, "matches", search.page);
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
    json_object_update_new(match, json_pack("{s:O?, s:O?, s:O?, s:{s:O?, s:O?, s:O*}, s:b}",
                                            "rules", json_object_get(contents->board, "rules"),
                                            "match", json_object_get(listed, "match"), "tournament",
                                            json_object_get(contents->board, "tournament"),
                                            "counted", "winner", json_object_get(listed, "winner"),
                                            "reason", json_object_get(listed, "reason"), "places",
                                            json_object_get(listed, "places"), "has_replay", true));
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
