#include "engine/games/spacewar/rules.h"

#include "engine/games/spacewar/collisions.h"

enum {
    MARGIN = 50, /* ships start, and come out of hyperspace, at least this far from the edges */
    MUZZLE_DISTANCE = 10,
    MUZZLE_SPEED = 10,
    JUMP_FRAMES = 35,
    WRECK_FRAMES = 34,
    NEW_ROUND_FRAMES = 100,
};

static const double JUMP_RISK = 0.25;
static const struct vector OFF_FIELD = {-200, -200};

static void start_round(struct spacewar *war, struct stream *stream)
{
    for (int side = RED; side <= BLUE; side++) {
        double y = MARGIN + floor((FIELD_HEIGHT - 2 * MARGIN) * stream_draw(stream));
        war->ships[side] = (struct ship){
            .position = {side == RED ? MARGIN : FIELD_WIDTH - MARGIN, y},
            .rotation = side == RED ? HALF_TURN / 2 : -HALF_TURN / 2,
            .missile_stock = MISSILE_STOCK,
        };
    }
    war->missiles.count = 0;
    war->new_round_frame = -1;
}

void spacewar_init(struct spacewar *war, int reload_frames, double damaged_jump_risk,
                   struct stream *stream)
{
    *war =
        (struct spacewar){.reload_frames = reload_frames, .damaged_jump_risk = damaged_jump_risk};
    start_round(war, stream);
}

static inline struct vector add_gravity(struct vector velocity, struct vector position)
{
    struct vector to_sun = {SUN_X - position.x, SUN_Y - position.y};
    double square = vector_square(to_sun);
    if (square == 0)
        return velocity;
    double softened = square > GRAVITY_FLOOR ? square : GRAVITY_FLOOR;
    return vector_advance(velocity, to_sun, GRAVITY / (softened * sqrt(square)));
}

static double wrap(double coordinate, double size)
{
    if (coordinate < 0)
        return coordinate + size;
    return coordinate >= size ? coordinate - size : coordinate;
}

static inline struct vector move(struct vector position, struct vector velocity)
{
    return (struct vector){wrap(position.x + velocity.x, FIELD_WIDTH),
                           wrap(position.y + velocity.y, FIELD_HEIGHT)};
}

static void fire_engine(struct ship *ship)
{
    ship->is_burning = true;
    double before = vector_square(ship->velocity);
    double limit =
        before > ENGINE_SPEED_LIMIT * ENGINE_SPEED_LIMIT ? sqrt(before) : ENGINE_SPEED_LIMIT;
    struct vector heading = hull_heading(ship->rotation);
    ship->velocity =
        limit_speed(vector_advance(ship->velocity, heading, hulls[ship->shape].thrust), limit);
}

static void fire_missile(struct spacewar *war, int side)
{
    struct ship *ship = &war->ships[side];
    if (ship->missile_stock == 0 || war->frame < ship->reloaded_frame)
        return;
    ship->missile_stock--;
    ship->reloaded_frame = war->frame + war->reload_frames;
    struct vector heading = hull_heading(ship->rotation);
    struct missile missile = {
        .position = vector_advance(ship->position, heading, MUZZLE_DISTANCE),
        .velocity = vector_advance(ship->velocity, heading, MUZZLE_SPEED),
        .fired_frame = (int16_t)war->frame,
        .owner = (uint8_t)side,
    };
    missiles_add(&war->missiles, missile);
}

static void obey(struct spacewar *war, int side, const struct commands *commands)
{
    struct ship *ship = &war->ships[side];
    ship->is_burning = false;
    for (int i = 0; i < commands->count && ship->status == SHIP_FLYING; i++) {
        enum command command = commands->items[i];
        if (command == FIRE_MISSILE)
            fire_missile(war, side);
        else if (ship->shape == SHAPE_NOSE)
            continue;
        else if (command == FIRE_ENGINE)
            fire_engine(ship);
        else if (command == HYPERSPACE)
            ship->status = SHIP_JUMPING;
        else
            ship->rotation += (command == TURN_LEFT ? -1 : 1) * hulls[ship->shape].turn_notches;
    }
}

static void pull_ship(struct ship *ship)
{
    if (ship->status != SHIP_FLYING)
        return;
    ship->velocity = limit_speed(add_gravity(ship->velocity, ship->position), SHIP_SPEED_LIMIT);
    collide_ship_with_sun(ship);
    if (ship->rotation > HALF_TURN)
        ship->rotation -= 2 * HALF_TURN;
    else if (ship->rotation < -HALF_TURN)
        ship->rotation += 2 * HALF_TURN;
}

static void fly_missiles(struct spacewar *war)
{
    if (war->missiles.count == 0)
        return;
    struct zone zones[ZONE_COUNT];
    missile_set entering[ZONE_COUNT];
    collision_zones(war->ships, zones);
    missiles_pull(&war->missiles, zones, entering);
    missile_set spent = collide_missiles(&war->missiles, entering, war->ships);
    missiles_move(&war->missiles, spent, war->frame);
}

static void leave_field(struct ship *ship, enum ship_status status)
{
    ship->status = status;
    ship->position = OFF_FIELD;
    ship->velocity = (struct vector){0, 0};
}

static void count_death(struct spacewar *war, int side)
{
    war->scores[side == RED ? BLUE : RED]++;
    war->ships[side].status_frame = war->frame;
    war->new_round_frame = war->frame + NEW_ROUND_FRAMES;
}

static void end_jump(struct spacewar *war, int side, struct stream *stream)
{
    struct ship *ship = &war->ships[side];
    ship->status = SHIP_FLYING;
    ship->position.x = MARGIN + (FIELD_WIDTH - 2 * MARGIN) * stream_draw(stream);
    ship->position.y = MARGIN + (FIELD_HEIGHT - 2 * MARGIN) * stream_draw(stream);
    if (stream_draw(stream) < (ship->shape == SHAPE_FULL ? JUMP_RISK : war->damaged_jump_risk)) {
        leave_field(ship, SHIP_EXPLODED);
        count_death(war, side);
    }
}

static void move_ship(struct spacewar *war, int side, struct stream *stream)
{
    struct ship *ship = &war->ships[side];
    switch (ship->status) {
    case SHIP_FLYING:
        ship->position = move(ship->position, ship->velocity);
        break;
    case SHIP_JUMPING:
        leave_field(ship, SHIP_AWAY);
        ship->status_frame = war->frame;
        break;
    case SHIP_AWAY:
        if (war->frame == ship->status_frame + JUMP_FRAMES)
            end_jump(war, side, stream);
        break;
    case SHIP_DYING:
        ship->position = move(ship->position, ship->velocity);
        ship->velocity = (struct vector){0, 0};
        ship->status = SHIP_WRECKED;
        count_death(war, side);
        break;
    case SHIP_WRECKED:
        if (war->frame == ship->status_frame + WRECK_FRAMES)
            leave_field(ship, SHIP_EXPLODED);
        break;
    case SHIP_EXPLODED:
        break;
    }
}

void spacewar_step(struct spacewar *war, const struct commands commands[SHIP_COUNT],
                   struct stream *stream)
{
    for (int side = RED; side <= BLUE; side++)
        obey(war, side, &commands[side]);
    for (int side = RED; side <= BLUE; side++)
        pull_ship(&war->ships[side]);
    collide_ships(&war->ships[RED], &war->ships[BLUE]);
    fly_missiles(war);
    for (int side = RED; side <= BLUE; side++)
        move_ship(war, side, stream);
    if (war->frame == war->new_round_frame)
        start_round(war, stream);
    war->frame++;
}
