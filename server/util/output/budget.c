#include "server/util/output/budget.h"

/* The room that must be left, for each byte taken. It is never more than a quarter of the limit. */
enum { ROOM_AFTER_REQUEST = 8, ROOM_AFTER_REPLY = 128 };

void charge_set(struct charge *charge, struct budget *budget, size_t size)
{
    charge_release(charge);
    *charge = (struct charge){budget, size};
    budget->used += size;
    if (budget->used > budget->peak)
        budget->peak = budget->used;
}

void charge_release(struct charge *charge)
{
    if (charge->budget)
        charge->budget->used -= charge->size;
    *charge = (struct charge){0};
}

static bool check_room(const struct budget *budget, size_t size, size_t factor, struct error *error)
{
    size_t room = size * factor < budget->limit / 4 ? size * factor : budget->limit / 4;
    return size <= BUDGET_SMALL || budget->used + size + room <= budget->limit ||
           REFUSE(error, "busy",
                  "the server's %zu MiB for requests and replies in flight are too full for this "
                  "one just now",
                  budget->limit >> 20);
}

bool budget_admit_request(struct budget *budget, struct charge *charge, size_t size,
                          struct error *error)
{
    charge_release(charge);
    if (!check_room(budget, size, ROOM_AFTER_REQUEST, error))
        return false;
    charge_set(charge, budget, size);
    return true;
}

bool budget_check_reply(const struct budget *budget, size_t size, struct error *error)
{
    return check_room(budget, size, ROOM_AFTER_REPLY, error);
}

bool budget_is_tight(const struct budget *budget)
{
    return budget->used > budget->limit - budget->limit / 8;
}
