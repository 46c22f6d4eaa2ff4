#include "engine/games/stickman/rules.h"

#define HARMLESS_SPEED 4.0 /* of impact, in units a second */
#define HEAD_FACTOR 2.0
#define LIMB_FACTOR 0.5
#define NOTABLE_SPEED 3.0 /* of a bump or a clash */

/* The speeds that impacts give, in units a second. */
#define KNOCK_BACK 4.0
#define KNOCK_BACK_PER_DAMAGE 0.25
#define BOUNCE 0.35 /* as a share of the speed of a clash or a bump */
#define SCATTER 5.0 /* of a broken ragdoll's joints, away from its torso */

enum { LEAST_DAMAGE = 2, DAMAGE_PER_COIN = 3 };

/* For each unit a second over the harmless speed. */
static const double damage_rates[WEAPON_COUNT] = {[SWORD] = 0.6, [PISTOL] = 0.7};

void stickman_init(struct stickman *game, enum weapon weapon, struct stream *stream)
{
    *game = (struct stickman){.last_step = FIGHT_STEPS};
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        ragdoll_init(&game->dolls[seat], weapon, seat == ORANGE ? -1 : 1, stream);
        game->fighters[seat].health = FULL_HEALTH;
    }
}

static bool is_on_body(const struct contact *contact)
{
    return contact->mine == WEAPON && contact->theirs != WEAPON;
}

static int damage_of(const struct contact *contact, enum weapon weapon)
{
    double factor = contact->theirs == SKULL   ? HEAD_FACTOR
                    : contact->theirs == TRUNK ? 1
                                               : LIMB_FACTOR;
    int damage = (int)((contact->speed - HARMLESS_SPEED) * damage_rates[weapon] * factor);
    return damage >= LEAST_DAMAGE ? damage : 0;
}

static struct impact impact_of(const struct contact *contact, enum weapon weapon, bool can_harm)
{
    struct impact impact = {.at = contact->at, .speed = contact->speed};
    if (can_harm && is_on_body(contact))
        impact.damage = damage_of(contact, weapon);
    if (impact.damage)
        impact.kind = contact->theirs == SKULL ? HEAD_HIT : HIT;
    else if (contact->speed >= NOTABLE_SPEED && !is_on_body(contact))
        impact.kind = contact->mine == WEAPON ? CLASH : BUMP;
    return impact;
}

static bool outranks(struct impact a, struct impact b)
{
    return a.damage != b.damage ? a.damage > b.damage : a.kind > b.kind;
}

/* What one fighter did to the other in a tick. */
struct blow {
    struct impact impact;
    const struct contact *contact;
};

/* Picks the most notable of a fighter's contacts, and counts down its weapon's recovery. */
static struct blow judge(struct stickman *game, int seat, const struct contacts *contacts)
{
    struct fighter *fighter = &game->fighters[seat];
    bool can_harm = !fighter->recovery_ticks && fighter->health && game->fighters[!seat].health;
    bool is_touching = false;
    struct blow blow = {0};
    for (int i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->items[i];
        struct impact impact = impact_of(contact, game->dolls[seat].weapon, can_harm);
        if (outranks(impact, blow.impact))
            blow = (struct blow){impact, contact};
        is_touching |= is_on_body(contact);
    }
    if (blow.impact.damage || (is_touching && fighter->recovery_ticks))
        fighter->recovery_ticks = RECOVERY_STEPS * TICKS_A_STEP;
    else if (fighter->recovery_ticks)
        fighter->recovery_ticks--;
    return blow;
}

/* A hit throws the whole ragdoll back. Any other impact makes only the struck part bounce. */
static void knock_back(struct ragdoll *doll, struct blow blow)
{
    const struct part_ends *struck = &part_ends[blow.contact->theirs];
    int damage = blow.impact.damage;
    double speed =
        damage ? KNOCK_BACK + KNOCK_BACK_PER_DAMAGE * damage : BOUNCE * blow.impact.speed;
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++)
        if (damage || joint == struck->from || joint == struck->to)
            ragdoll_add_velocity(doll, joint, vector_scale(blow.contact->normal, speed));
}

static void knock_out(struct stickman *game, int seat)
{
    struct ragdoll *doll = &game->dolls[seat];
    doll->is_broken = true;
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        struct vector outwards = vector_subtract(doll->at[joint], doll->at[TORSO]);
        double distance = vector_length(outwards);
        if (distance > 0)
            ragdoll_add_velocity(doll, joint, vector_scale(outwards, SCATTER / distance));
    }
    if (game->step + FALL_STEPS < game->last_step)
        game->last_step = game->step + FALL_STEPS;
}

static void land(struct stickman *game, int seat, struct blow blow)
{
    struct fighter *striker = &game->fighters[seat];
    struct fighter *victim = &game->fighters[!seat];
    int damage = blow.impact.damage;
    if (outranks(blow.impact, striker->impact))
        striker->impact = blow.impact;
    knock_back(&game->dolls[!seat], blow);
    striker->coins += (damage + DAMAGE_PER_COIN - 1) / DAMAGE_PER_COIN;
    victim->health = damage < victim->health ? victim->health - damage : 0;
    if (damage && !victim->health)
        knock_out(game, !seat);
}

void stickman_step(struct stickman *game, const struct vector *const targets[FIGHTER_COUNT])
{
    game->step++;
    for (int seat = 0; seat < FIGHTER_COUNT; seat++)
        game->fighters[seat].impact = (struct impact){0};
    for (int tick = 0; tick < TICKS_A_STEP; tick++) {
        struct contacts contacts[FIGHTER_COUNT];
        struct blow blows[FIGHTER_COUNT];
        collisions_tick(game->dolls, targets, contacts);
        /* Both are judged before either lands, so that two fighters can knock each other out. */
        for (int seat = 0; seat < FIGHTER_COUNT; seat++)
            blows[seat] = judge(game, seat, &contacts[seat]);
        for (int seat = 0; seat < FIGHTER_COUNT; seat++)
            if (blows[seat].contact)
                land(game, seat, blows[seat]);
    }
}
