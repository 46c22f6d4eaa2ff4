/*
 * Shares a few places among owners. Each owner has one turn at a time, in the order in which it
 * asked for them, and after each goes to the back of the queue.
 */
#pragma once

#include "server/util/list.h"

#include <stdbool.h>
#include <stdint.h>

struct turn_request {
    int64_t owner;
    /* Its turn has come. This may be called from turns_join or turns_leave, and calls neither. */
    void (*begin)(struct turn_request *turn);
    bool has_begun;
    struct link link;
};

struct turns {
    size_t places; /* at 0, no more turns begin */
    struct list waiting, under_way;
};

void turns_join(struct turns *turns, struct turn_request *turn);

/* For a turn that is over, or that is no longer wanted. */
void turns_leave(struct turns *turns, struct turn_request *turn);

bool turns_has_waiting(const struct turns *turns, int64_t owner);
