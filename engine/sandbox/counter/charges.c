/*
 * The code is cut into units: instructions that no charge may come between. Each unit pays ahead
 * for the cheapest way on from it, and a dearer way pays the difference. With `after` for what is
 * prepaid when a unit ends, every unit keeps these true, so that each way through is paid for
 * exactly:
 *
 *     prepaid + charge = cost + after
 *     after = the prepaid of each unit that can follow
 *
 * No loop can be free, since its charges add up to its cost.
 */
#include "engine/sandbox/counter/charges.h"

#include "engine/sandbox/counter/counter.h"

enum { NOWHERE = -1, MOST_PASSES = 32 };

struct unit {
    int cost;
    bool stops;  /* nothing is paid ahead across it: it calls, or is the function's prologue */
    int next[2]; /* where it can lead, or NOWHERE */
};

/* With B at 0, these take as many values as the instruction before has left on the stack. */
static bool takes_all_results(uint32_t instruction)
{
    return (is_among(instruction, OP_CALL, OP_RETURN) || opcode_of(instruction) == OP_SETLIST) &&
           b_of(instruction) == 0;
}

/* Whether the instruction before runs it, or skips it, so that the hook does not see it. */
static bool is_part_of_previous(const struct slot slots[], int at)
{
    uint32_t instruction = slots[at].instruction;
    uint32_t previous = at > 0 ? slots[at - 1].instruction : 0;
    return is_among(instruction, OP_MMBIN, OP_MMBINK) || opcode_of(instruction) == OP_EXTRAARG ||
           opcode_of(instruction) == OP_TFORLOOP || opcode_of(previous) == OP_TAILCALL ||
           is_among(previous, OP_FIRST_TEST, OP_LAST_TEST);
}

static bool starts_unit(const struct slot slots[], int at)
{
    return at == 0 || !(is_part_of_previous(slots, at) || takes_all_results(slots[at].instruction));
}

/* Where it can jump to, or NOWHERE. */
static int target_of(const struct slot slots[], int at)
{
    uint32_t instruction = slots[at].instruction;
    switch (opcode_of(instruction)) {
    case OP_JMP:
        return at + 1 + distance_of_jump(instruction);
    case OP_LFALSESKIP:
        return at + 2;
    case OP_FORLOOP:
    case OP_TFORLOOP:
        return at + 1 - bx_of(instruction);
    case OP_FORPREP: /* past its OP_FORLOOP */
        return at + 2 + bx_of(instruction);
    case OP_TFORPREP: /* past its OP_TFORLOOP */
        return at + 3 + bx_of(instruction);
    default:
        return NOWHERE;
    }
}

static struct unit unit_between(const struct slot slots[], int first, int last)
{
    struct unit unit = {.next = {last + 1, target_of(slots, last)}};
    for (int at = first; at <= last; at++) {
        enum opcode opcode = opcode_of(slots[at].instruction);
        unit.cost += !is_part_of_previous(slots, at) && opcode != OP_VARARGPREP;
        unit.stops |= opcode == OP_CALL || opcode == OP_VARARGPREP ||
                      is_among(slots[at].instruction, OP_TFORPREP, OP_TFORLOOP);
    }
    uint32_t ending = slots[last].instruction;
    if (is_among(ending, OP_RETURN, OP_RETURN1) || opcode_of(ending) == OP_LFALSESKIP ||
        (opcode_of(ending) == OP_JMP && first == last))
        unit.next[0] = NOWHERE;
    return unit;
}

/*
 * Lua 5.4.4 does not note its place before it divides, so with no hook it blames a division by zero
 * on an earlier line. A charge just before notes the place.
 */
static bool may_divide_by_zero(uint32_t instruction, const bool is_zero[])
{
    enum opcode opcode = opcode_of(instruction);
    return opcode == OP_MOD || opcode == OP_IDIV ||
           ((opcode == OP_MODK || opcode == OP_IDIVK) && is_zero[c_of(instruction)]);
}

/* Where nothing is prepaid, there will be a charge. False for code that Lua does not make. */
static bool start_prepaid(struct slot slots[], int count, const bool is_zero[])
{
    for (int at = 0; at < count; at++) {
        int target = target_of(slots, at);
        bool needs_charge = at == 0 || may_divide_by_zero(slots[at].instruction, is_zero);
        slots[at].prepaid = needs_charge ? 0 : COUNTER_MOST_AHEAD;
        bool is_sound =
            target == NOWHERE || (target >= 0 && target < count && starts_unit(slots, target));
        if (!is_sound || opcode_of(slots[at].instruction) > OP_EXTRAARG)
            return false;
    }
    return true;
}

static bool lower_prepaid(struct slot *slot, int most)
{
    bool is_lowered = slot->prepaid > most;
    if (is_lowered)
        slot->prepaid = most;
    return is_lowered;
}

/*
 * One pass, from the last unit to the first. The charges are right after one that lowers nothing.
 * A unit that would have too much paid ahead gets `instead` as its prepaid.
 */
static bool lower_all(struct slot slots[], int count, int instead)
{
    bool has_lowered = false;
    for (int first = count - 1, last = first; first >= 0; first--) {
        if (!starts_unit(slots, first))
            continue;
        struct unit unit = unit_between(slots, first, last);
        bool leads_on = unit.next[0] != NOWHERE || unit.next[1] != NOWHERE;
        int after = leads_on && !unit.stops ? COUNTER_MOST_AHEAD : 0;
        for (int i = 0; i < 2; i++)
            if (unit.next[i] != NOWHERE && slots[unit.next[i]].prepaid < after)
                after = slots[unit.next[i]].prepaid;
        for (int i = 0; i < 2; i++)
            has_lowered |= unit.next[i] != NOWHERE && lower_prepaid(&slots[unit.next[i]], after);

        int ahead = unit.cost + after;
        has_lowered |= lower_prepaid(&slots[first], ahead < COUNTER_MOST_AHEAD ? ahead : instead);
        slots[first].charge = ahead - slots[first].prepaid;
        last = first - 1;
    }
    return has_lowered;
}

/* Real code takes a few passes. The limit keeps the time in proportion to the length. */
static bool settle(struct slot slots[], int count, int instead)
{
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (!lower_all(slots, count, instead))
            return true;
    return false;
}

static void append(struct buffer *code, uint32_t instruction)
{
    buffer_append(code, &instruction, sizeof instruction);
}

/* False if a loop has grown too long for its jump. */
static bool append_slot(const struct slot slots[], int at, struct buffer *code)
{
    uint32_t instruction = slots[at].instruction;
    int target = target_of(slots, at);
    int distance = target == NOWHERE ? 0 : slots[target].place - slots[at + 1].place;
    int bx = 0;
    if (slots[at].charge > 0)
        append(code, make_charge(slots[at].charge));
    switch (opcode_of(instruction)) {
    case OP_LFALSESKIP: /* what it skips may have a charge, so it becomes a load and a jump */
        append(code, instruction - OP_LFALSESKIP + OP_LOADFALSE);
        /* fallthrough */
    case OP_JMP:
        append(code, make_jump(distance));
        return true;
    case OP_FORLOOP:
    case OP_TFORLOOP:
        bx = -distance;
        break;
    case OP_FORPREP:
        bx = distance - 1;
        break;
    case OP_TFORPREP:
        bx = distance - 2;
        break;
    default:
        bx = bx_of(instruction);
    }
    append(code, with_bx(instruction, bx));
    return bx <= MOST_BX;
}

bool charges_insert(struct slot slots[], int count, const bool is_zero[MOST_C + 1],
                    struct buffer *code)
{
    /* Long stretches are cut only once the cheapest ways are known, or every loop would seem long.
     */
    if (!start_prepaid(slots, count, is_zero) || !settle(slots, count, COUNTER_MOST_AHEAD) ||
        !settle(slots, count, 0))
        return false;
    for (int at = 0; at < count; at++)
        slots[at + 1].place = slots[at].place + 1 + (slots[at].charge > 0) +
                              (opcode_of(slots[at].instruction) == OP_LFALSESKIP);
    for (int at = 0; at < count; at++)
        if (!append_slot(slots, at, code))
            return false;
    return true;
}
