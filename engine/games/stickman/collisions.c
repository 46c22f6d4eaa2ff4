#include "engine/games/stickman/collisions.h"

#include "engine/base/memory.h"

/*
 * The parts that collide, as one ragdoll's and the other's. Each ragdoll takes the first place. If
 * the weapon arms could cross, the weapons would lock them together.
 */
static const struct pair {
    enum part mine, theirs;
} pairs[MAX_CONTACTS] = {
    {WEAPON, WEAPON},     {WEAPON, SKULL},          {WEAPON, TRUNK},        {WEAPON, UPPER_ARM},
    {WEAPON, FOREARM},    {WEAPON, FREE_UPPER_ARM}, {WEAPON, FREE_FOREARM}, {WEAPON, FRONT_THIGH},
    {WEAPON, FRONT_SHIN}, {WEAPON, BACK_THIGH},     {WEAPON, BACK_SHIN},    {SKULL, SKULL},
    {SKULL, TRUNK},       {SKULL, UPPER_ARM},       {SKULL, FOREARM},       {TRUNK, TRUNK},
    {TRUNK, UPPER_ARM},   {TRUNK, FOREARM},         {UPPER_ARM, UPPER_ARM}, {UPPER_ARM, FOREARM},
    {FOREARM, FOREARM},
};

/* Those of one ragdoll's pairs that are near enough to touch in this tick. */
struct near_pairs {
    int count;
    struct pair items[MAX_CONTACTS];
};

struct box {
    struct vector middle, half;
};

/* Where two parts' middle lines are nearest, as a share of the way along each. */
struct nearest {
    double mine, theirs;
    struct vector apart; /* from mine to theirs */
};

/* What a tick's contacts ask of each joint of one ragdoll. */
struct pushes {
    struct vector sum[JOINT_COUNT];
    double shares[JOINT_COUNT]; /* how much of the contacts falls on it */
};

static inline struct vector point_on(const struct vector joints[], enum part part, double share)
{
    return vector_between(joints[part_ends[part].from], joints[part_ends[part].to], share);
}

/* Holds all that each part can reach in a tick. */
static void find_boxes(const struct ragdoll *doll, struct box boxes[PART_COUNT])
{
    for (enum part part = 0; part < PART_COUNT; part++) {
        struct vector middle = point_on(doll->at, part, 0.5);
        struct vector half = vector_subtract(doll->at[part_ends[part].to], middle);
        double margin = doll->radius[part] + MAX_MOVE;
        boxes[part] = (struct box){middle, {fabs(half.x) + margin, fabs(half.y) + margin}};
    }
}

static bool boxes_overlap(struct box a, struct box b)
{
    return fabs(a.middle.x - b.middle.x) < a.half.x + b.half.x &&
           fabs(a.middle.y - b.middle.y) < a.half.y + b.half.y;
}

static void find_near_pairs(const struct ragdoll dolls[], struct near_pairs near[])
{
    struct box boxes[FIGHTER_COUNT][PART_COUNT];
    for (int seat = 0; seat < FIGHTER_COUNT; seat++)
        find_boxes(&dolls[seat], boxes[seat]);
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        near[seat].count = 0;
        for (const struct pair *pair = pairs; pair < pairs + COUNT_OF(pairs); pair++)
            if (boxes_overlap(boxes[seat][pair->mine], boxes[!seat][pair->theirs]) &&
                ragdoll_has_part(&dolls[seat], pair->mine) &&
                ragdoll_has_part(&dolls[!seat], pair->theirs))
                near[seat].items[near[seat].count++] = *pair;
    }
}

/* Of the line from 0 to `along`, the share at which it is nearest to `point`. */
static double nearest_share(struct vector along, struct vector point)
{
    double square = vector_square(along);
    return square > 0 ? clamp(vector_dot(along, point) / square, 0, 1) : 0;
}

static struct nearest find_nearest(const struct ragdoll *me, const struct ragdoll *them,
                                   struct pair pair)
{
    struct vector my_start = me->at[part_ends[pair.mine].from];
    struct vector their_start = them->at[part_ends[pair.theirs].from];
    struct vector my_line = vector_subtract(me->at[part_ends[pair.mine].to], my_start);
    struct vector their_line = vector_subtract(them->at[part_ends[pair.theirs].to], their_start);
    struct vector offset = vector_subtract(their_start, my_start);

    /* Start from where the lines would cross, and take the nearest point of each in turn. */
    double spread = vector_cross(my_line, their_line);
    double mine = spread != 0 ? clamp(vector_cross(offset, their_line) / spread, 0, 1) : 0;
    double theirs = nearest_share(their_line, vector_subtract(vector_scale(my_line, mine), offset));
    struct vector their_point = vector_advance(offset, their_line, theirs);
    mine = nearest_share(my_line, their_point);
    return (struct nearest){mine, theirs, vector_advance(their_point, my_line, -mine)};
}

static double touching_distance(const struct ragdoll *me, const struct ragdoll *them,
                                struct pair pair)
{
    return me->radius[pair.mine] + them->radius[pair.theirs];
}

/* The inverse of the mass that is felt by pushing at that share of the way along a part. */
static double inverse_mass_at(const struct ragdoll *doll, enum part part, double share)
{
    return (1 - share) * (1 - share) * doll->inverse_mass[part_ends[part].from] +
           share * share * doll->inverse_mass[part_ends[part].to];
}

static void add_push(struct pushes *pushes, const struct ragdoll *doll, enum part part,
                     double share, struct vector push)
{
    const enum joint ends[] = {part_ends[part].from, part_ends[part].to};
    const double shares[] = {1 - share, share};
    for (int i = 0; i < 2; i++) {
        double amount = shares[i] * doll->inverse_mass[ends[i]];
        pushes->sum[ends[i]] = vector_advance(pushes->sum[ends[i]], push, amount);
        pushes->shares[ends[i]] += shares[i];
    }
}

static struct vector move_at(const struct ragdoll *doll, enum part part, double share)
{
    return vector_subtract(point_on(doll->at, part, share), point_on(doll->was, part, share));
}

/* Lists the near pairs that touch, and adds up the pushes that would part them. */
static void find_contacts(const struct ragdoll *me, const struct ragdoll *them,
                          const struct near_pairs *near, struct contacts *contacts,
                          struct pushes *on_me, struct pushes *on_them)
{
    for (const struct pair *pair = near->items; pair < near->items + near->count; pair++) {
        struct nearest nearest = find_nearest(me, them, *pair);
        double touching = touching_distance(me, them, *pair);
        double square = vector_dot(nearest.apart, nearest.apart);
        if (square >= touching * touching || square == 0)
            continue;
        double distance = sqrt(square);
        double depth = touching - distance;
        struct vector normal = vector_scale(nearest.apart, 1 / distance);
        double push = depth / (inverse_mass_at(me, pair->mine, nearest.mine) +
                               inverse_mass_at(them, pair->theirs, nearest.theirs));
        add_push(on_me, me, pair->mine, nearest.mine, vector_scale(normal, -push));
        add_push(on_them, them, pair->theirs, nearest.theirs, vector_scale(normal, push));

        struct vector my_move = move_at(me, pair->mine, nearest.mine);
        struct vector their_move = move_at(them, pair->theirs, nearest.theirs);
        double closing = vector_dot(vector_subtract(my_move, their_move), normal);
        struct vector middle = point_on(me->at, pair->mine, nearest.mine);
        contacts->items[contacts->count++] = (struct contact){
            .mine = pair->mine,
            .theirs = pair->theirs,
            .at = vector_advance(middle, normal, me->radius[pair->mine]),
            .normal = normal,
            .speed = clamp(closing, 0, vector_length(my_move)) * TICKS_A_SECOND,
        };
    }
}

/* A joint in several contacts gets the mean of their pushes, since the sum would overshoot. */
static void apply_pushes(struct ragdoll *doll, const struct pushes *own, const struct pushes *other)
{
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        double shares = own->shares[joint] + other->shares[joint];
        struct vector sum = vector_add(own->sum[joint], other->sum[joint]);
        doll->at[joint] = vector_advance(doll->at[joint], sum, shares > 1 ? 1 / shares : 1);
    }
}

/* All contacts are found before any is resolved, so that neither ragdoll goes first. */
static void push_apart(struct ragdoll dolls[], const struct near_pairs near[],
                       struct contacts contacts[])
{
    struct pushes own[FIGHTER_COUNT] = {0};
    struct pushes other[FIGHTER_COUNT] = {0};
    for (int seat = 0; seat < FIGHTER_COUNT; seat++)
        find_contacts(&dolls[seat], &dolls[!seat], &near[seat], &contacts[seat], &own[seat],
                      &other[!seat]);
    if (contacts[0].count || contacts[1].count)
        for (int seat = 0; seat < FIGHTER_COUNT; seat++)
            apply_pushes(&dolls[seat], &own[seat], &other[seat]);
}

static unsigned joints_of(enum part part)
{
    return 1U << part_ends[part].from | 1U << part_ends[part].to;
}

/* Adds to `stopped` a bit for each joint of a weapon and a part that overlap too far. */
static void find_too_deep(const struct ragdoll dolls[], const struct near_pairs near[],
                          unsigned stopped[])
{
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        for (int i = 0; i < near[seat].count; i++) {
            struct pair pair = near[seat].items[i];
            struct vector apart = find_nearest(&dolls[seat], &dolls[!seat], pair).apart;
            double least = touching_distance(&dolls[seat], &dolls[!seat], pair) - MAX_OVERLAP;
            if (vector_square(apart) < least * least) {
                stopped[seat] |= joints_of(pair.mine);
                stopped[!seat] |= joints_of(pair.theirs);
            }
        }
    }
}

/*
 * Pushing can fail, as when a limb is trapped against a wall. The joints concerned then go back to
 * where they were a tick ago, when no overlap was too deep. That can make it necessary for others.
 */
static void stop_too_deep(struct ragdoll dolls[], const struct near_pairs near[])
{
    unsigned stopped[FIGHTER_COUNT] = {0};
    for (;;) {
        const unsigned before[FIGHTER_COUNT] = {stopped[0], stopped[1]};
        find_too_deep(dolls, near, stopped);
        if (stopped[0] == before[0] && stopped[1] == before[1])
            return;
        for (int seat = 0; seat < FIGHTER_COUNT; seat++)
            for (enum joint joint = 0; joint < JOINT_COUNT; joint++)
                if (stopped[seat] >> joint & 1)
                    dolls[seat].at[joint] = dolls[seat].was[joint];
    }
}

void collisions_tick(struct ragdoll dolls[FIGHTER_COUNT],
                     const struct vector *const targets[FIGHTER_COUNT],
                     struct contacts contacts[FIGHTER_COUNT])
{
    struct near_pairs near[FIGHTER_COUNT];
    find_near_pairs(dolls, near);
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        ragdoll_move(&dolls[seat], targets[seat]);
        contacts[seat].count = 0;
    }
    if (near[0].count || near[1].count)
        push_apart(dolls, near, contacts);
    for (int seat = 0; seat < FIGHTER_COUNT; seat++)
        ragdoll_confine(&dolls[seat]);
    stop_too_deep(dolls, near);
}

int collisions_count_near(const struct ragdoll dolls[FIGHTER_COUNT])
{
    struct near_pairs near[FIGHTER_COUNT];
    find_near_pairs(dolls, near);
    return near[0].count + near[1].count;
}
