#include "server/league/lobby.h"

#include "server/util/loop.h"

enum { ROOM_NEW, ROOM_SHORT, ROOM_LONG, ROOM_COUNT };

struct room {
    size_t entrants;
    bool has_queue;
};

static int room_for(const struct event *event)
{
    return event->is_long ? ROOM_LONG : event->so_far ? ROOM_SHORT : ROOM_NEW;
}

/* An empty room takes a field of any size. */
static bool has_space(const struct room *room, const struct event *event)
{
    return room->entrants == 0 || room->entrants + event->record.entrant_count <= LOBBY_ROOM;
}

static bool is_in_a_room(const struct event *event)
{
    return event_is_provisional(event) && event->phase != PHASE_WAITING;
}

/*
 * A game plays one tournament at a time, but an urgent one waits only for another. An account plays
 * one bot's provisional matches at a time, but the next does not wait for long ones.
 */
static bool holds_up(const struct event *earlier, const struct event *event)
{
    const struct event_record *a = &earlier->record;
    const struct event_record *b = &event->record;
    if (earlier->is_cancelled || a->account != b->account)
        return false;
    if (event_is_provisional(event))
        return !earlier->is_long;
    return registry_same_game(a->game, b->game) &&
           (event_is_urgent(earlier) || !event_is_urgent(event));
}

static bool is_ready(const struct list *events, const struct event *event)
{
    if (event->phase != PHASE_WAITING || event->is_cancelled)
        return false;
    LIST_EACH (struct event, earlier, events) {
        if (earlier == event)
            break;
        if (holds_up(earlier, event))
            return false;
    }
    return loop_seconds() >= event->retry_at;
}

/* However many bots it has waiting, every other account then has a turn before its next. */
static void send_to_back(struct list *events, int64_t account)
{
    struct list own = {0};
    LIST_EACH (struct event, event, events) {
        if (event->record.account == account) {
            list_remove(events, &event->link);
            list_append(&own, &event->link);
        }
    }
    list_take_all(events, &own);
}

struct event *lobby_next(struct list *events, double turn_seconds)
{
    struct room rooms[ROOM_COUNT] = {0};
    LIST_EACH (struct event, event, events) {
        if (!is_in_a_room(event))
            continue;
        /* It may have come from another room since it was loaded. */
        event->is_yielding |= !has_space(&rooms[room_for(event)], event);
        rooms[room_for(event)].entrants += event->record.entrant_count;
    }
    LIST_EACH (struct event, event, events) {
        struct room *room = event_is_provisional(event) ? &rooms[room_for(event)] : NULL;
        if ((room && room->has_queue) || !is_ready(events, event))
            continue;
        if (!room)
            return event;
        if (has_space(room, event)) {
            send_to_back(events, event->record.account);
            return event;
        }
        room->has_queue = true;
    }
    LIST_EACH (struct event, event, events)
        if (is_in_a_room(event) && rooms[room_for(event)].has_queue)
            event->is_yielding |= event->seconds >= event->seconds_at_load + turn_seconds;
    return NULL;
}
