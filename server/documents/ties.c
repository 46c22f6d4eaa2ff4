#include "server/documents/ties.h"

#include "engine/base/memory.h"
#include "engine/replay/replay.h"
#include "server/util/json.h"

static json_t *name_stage(const struct bracket *bracket, const struct tie *tie)
{
    static const char *const names[] = {"final", "semi-final", "quarter-final"};
    return tie->depth < (int)COUNT_OF(names)
               ? json_string(names[tie->depth])
               : json_sprintf("round of %d", match_size(bracket->game) << tie->depth);
}

static json_t *describe_draw(const struct bracket *bracket, const struct tie *tie, size_t shown)
{
    json_t *bots = json_array(), *seeds = json_array(), *from = json_array();
    for (const struct contender *each = tie->contenders; each < tie->contenders + tie->count;
         each++) {
        bool is_known = each->from < (int64_t)shown;
        json_array_append_new(bots, json_clean(is_known ? bracket->seeds[each->seed].name : NULL));
        json_array_append_new(seeds, json_id(is_known ? each->seed + 1 : 0));
        json_array_append_new(from, json_id(each->from + 1));
    }
    return json_pack("{s:i, s:o, s:o, s:o, s:o, s:i, s:n, s:n, s:[], s:n, s:[], s:n}", "tie",
                     (int)(tie - bracket->ties) + 1, "stage", name_stage(bracket, tie), "bots",
                     bots, "seeds", seeds, "from", from, "going_on", tie->going_on, "wins",
                     "winner", "through", "decided_by", "matches", "deciding");
}

static void add_outcome(json_t *described, const struct bracket *bracket, const struct tie *tie)
{
    static const char *const deciders[] = {"series", "sudden_death", "seed"};
    json_t *wins = json_array();
    json_t *through = json_object_get(described, "through");
    for (int i = 0; i < tie->count; i++)
        json_array_append_new(wins, json_integer(tie->contenders[i].wins));
    for (int place = 0; place < tie->going_on; place++)
        json_array_append_new(through,
                              json_string(bracket->seeds[tie_placed(tie, place)->seed].name));
    json_object_set_new(described, "wins", wins);
    json_object_set(described, "winner", json_array_get(through, 0));
    json_object_set_new(described, "decided_by",
                        json_string(deciders[bracket_decider(bracket, tie)]));
}

json_t *ties_describe(const struct bracket *bracket, size_t shown, bout_namer *name,
                      const void *context)
{
    json_t *ties = json_array();
    for (uint32_t index = 0; index < bracket->count; index++) {
        const struct tie *tie = &bracket->ties[index];
        json_t *described = describe_draw(bracket, tie, shown);
        json_t *matches = json_object_get(described, "matches");
        json_array_append_new(ties, described);
        if (index >= shown)
            continue;
        add_outcome(described, bracket, tie);
        for (struct bout bout = {index}; bout.match < tie->matches; bout.match++)
            json_array_append_new(matches, name(context, &bout));
        json_object_set(described, "deciding", json_array_get(matches, tie_deciding_match(tie)));
    }
    return ties;
}

static json_int_t number_at(const json_t *tie, const char *key, size_t index)
{
    return json_integer_value(json_array_get(json_object_get(tie, key), index));
}

struct tie_words ties_put_in_words(const json_t *tie)
{
    const char *decider = json_get_text(tie, "decided_by");
    struct buffer bots = {0}, through = {0};
    size_t index;
    const json_t *bot;
    json_array_foreach (json_object_get(tie, "bots"), index, bot) {
        buffer_append_item(&bots, json_is_string(bot) ? json_string_value(bot) : "from tie");
        buffer_format(&bots, json_is_string(bot) ? " (%lld)" : " %lld",
                      number_at(tie, json_is_string(bot) ? "seeds" : "from", index));
        if (*decider)
            buffer_format(&bots, " %lld", number_at(tie, "wins", index));
    }
    json_array_foreach (json_object_get(tie, "through"), index, bot)
        buffer_append_item(&through, json_is_string(bot) ? json_string_value(bot) : "");
    if (strcmp(decider, "sudden_death") == 0)
        buffer_append_text(&through, ", by sudden death");
    if (strcmp(decider, "seed") == 0)
        buffer_append_text(&through, ", as the better seed");
    if (!*decider)
        buffer_append_text(&through, "(hidden)");
    return (struct tie_words){buffer_release(&bots), buffer_release(&through)};
}
