#include "engine/live/timeline.h"

void timeline_finish(struct timeline *timeline)
{
    buffer_finish(&timeline->actions);
}

static char *bytes_of(const struct timeline *timeline, uint32_t step)
{
    return timeline->actions.data + (size_t)step * timeline->game->action_size;
}

/* Only for the latest input's step, or a later one. */
static void encode_step(const struct timeline *timeline, uint32_t step, struct action *action)
{
    game_encode(timeline->game,
                step == timeline->input_step ? &timeline->in_that_step : &timeline->afterwards,
                action);
}

static void add_words(struct orders *orders, const struct orders *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (from->items[i].word != ORDER_NUMBER)
            orders_add_word(orders, from->items[i].word);
}

static void add_numbers(struct orders *orders, const struct orders *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (from->items[i].word == ORDER_NUMBER)
            orders_add_number(orders, from->items[i].number, ORDERS_MAX_NUMBERS);
    orders->has_ignored = from->has_ignored;
}

/*
 * Two inputs in one step give it the words of both. Two lists of numbers cannot be mixed, so the
 * step keeps the earlier list, and the later one counts from the next step.
 */
static struct orders merge(const struct orders *earlier, const struct orders *later)
{
    struct orders merged = {0};
    add_words(&merged, later);
    add_words(&merged, earlier);
    add_numbers(&merged, earlier->number_count > 0 ? earlier : later);
    orders_set_value(&merged, later->value, later->value_size);
    return merged;
}

static struct orders without_taps(const struct game *game, const struct orders *orders)
{
    struct orders held = {0};
    for (const struct order *order = orders->items; order < orders->items + orders->count; order++)
        if (order->word != ORDER_NUMBER && !(game->taps >> order->word & 1))
            orders_add_word(&held, order->word);
    add_numbers(&held, orders);
    return held;
}

static uint32_t choose_step(const struct timeline *timeline, uint32_t asked, uint32_t reach)
{
    uint32_t earliest = timeline->length > reach ? timeline->length - reach : 0;
    if (earliest < timeline->input_step)
        earliest = timeline->input_step;
    if (asked < earliest)
        return earliest;
    return asked < timeline->length ? asked : timeline->length;
}

uint32_t timeline_apply(struct timeline *timeline, const struct input *input, uint32_t reach)
{
    uint32_t first = choose_step(timeline, input->step, reach);
    bool shares_step = timeline->has_input && first == timeline->input_step;
    timeline->in_that_step =
        shares_step ? merge(&timeline->in_that_step, &input->orders) : input->orders;
    timeline->afterwards = without_taps(timeline->game, &input->orders);
    timeline->input_step = first;
    timeline->has_input = true;

    uint32_t first_changed = timeline->length;
    for (uint32_t step = timeline->length; step-- > first;) {
        struct action action;
        encode_step(timeline, step, &action);
        if (memcmp(bytes_of(timeline, step), action.bytes, timeline->game->action_size) != 0)
            first_changed = step;
        memcpy(bytes_of(timeline, step), action.bytes, timeline->game->action_size);
    }
    return first_changed;
}

void timeline_extend(struct timeline *timeline)
{
    encode_step(timeline, timeline->length++, &timeline->newest);
    buffer_append(&timeline->actions, timeline->newest.bytes, timeline->game->action_size);
}

void timeline_release(struct timeline *timeline)
{
    orders_clear(&timeline->in_that_step);
    orders_clear(&timeline->afterwards);
    timeline->input_step = timeline->length;
    timeline->has_input = false;
}

void timeline_read(const struct timeline *timeline, uint32_t step, struct action *action)
{
    memcpy(action->bytes, bytes_of(timeline, step), timeline->game->action_size);
    if (timeline->game->takes_values)
        action_set_value(action, action_value(&timeline->newest), action_value_size(action));
}
