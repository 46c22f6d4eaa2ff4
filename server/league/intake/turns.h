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
    /* Its turn has come. Any function below may call this, so it calls none of them. */
    void (*begin)(struct turn_request *turn);
    bool has_begun, is_aside;
    struct link link;
};

struct turns {
    size_t places; /* at 0, no more turns begin */
    size_t aside;  /* turns under way that hold no place */
    struct list waiting, under_way;
};

void turns_join(struct turns *turns, struct turn_request *turn);

/* Frees the place of a turn that goes on. Its owner's next turn still waits for it. */
void turns_step_aside(struct turns *turns, struct turn_request *turn);

/* For a turn that is over, or that is no longer wanted. */
void turns_leave(struct turns *turns, struct turn_request *turn);

bool turns_has_waiting(const struct turns *turns, int64_t owner);
