#include "server/league/intake/turns.h"

static bool has_owner(const struct list *list, int64_t owner)
{
    LIST_EACH (struct turn_request, turn, list)
        if (turn->owner == owner)
            return true;
    return false;
}

static void begin_turns(struct turns *turns)
{
    LIST_EACH (struct turn_request, turn, &turns->waiting) {
        if (turns->under_way.count - turns->aside >= turns->places)
            return;
        if (has_owner(&turns->under_way, turn->owner))
            continue;
        list_remove(&turns->waiting, &turn->link);
        list_append(&turns->under_way, &turn->link);
        turn->has_begun = true;
        turn->begin(turn);
    }
}

void turns_join(struct turns *turns, struct turn_request *turn)
{
    list_append(&turns->waiting, &turn->link);
    begin_turns(turns);
}

void turns_step_aside(struct turns *turns, struct turn_request *turn)
{
    turn->is_aside = true;
    turns->aside++;
    begin_turns(turns);
}

static void send_to_the_back(struct turns *turns, int64_t owner)
{
    struct list all = turns->waiting;
    struct list moved = {0};
    turns->waiting = (struct list){0};
    for (struct turn_request *turn; (turn = LIST_POP(&all, struct turn_request));)
        list_append(turn->owner == owner ? &moved : &turns->waiting, &turn->link);
    list_take_all(&turns->waiting, &moved);
}

void turns_leave(struct turns *turns, struct turn_request *turn)
{
    list_remove(turn->has_begun ? &turns->under_way : &turns->waiting, &turn->link);
    if (turn->has_begun)
        send_to_the_back(turns, turn->owner);
    turns->aside -= turn->is_aside;
    turn->has_begun = turn->is_aside = false;
    begin_turns(turns);
}

bool turns_has_waiting(const struct turns *turns, int64_t owner)
{
    return has_owner(&turns->waiting, owner);
}
