#include "server/util/output/output.h"

#include <stdlib.h>
#include <string.h>

struct piece {
    struct link link;
    struct buffer text;
    struct content *content; /* NULL for text */
    bool stays_deflated;
    struct inflater *inflater;
    size_t read;
    struct charge charge;
};

static bool needs_inflating(const struct piece *piece)
{
    return piece->content && !piece->stays_deflated &&
           piece->content->plain.size < piece->content->deflated.plain.size;
}

/* Not for a piece that needs inflating. */
static const struct buffer *bytes_of(const struct piece *piece)
{
    if (!piece->content)
        return &piece->text;
    return piece->stays_deflated ? &piece->content->deflated.blocks : &piece->content->plain;
}

static size_t size_of(const struct piece *piece)
{
    return needs_inflating(piece) ? piece->content->deflated.plain.size : bytes_of(piece)->size;
}

static void add_piece(struct output *output, struct piece given)
{
    struct piece *piece = memory_zeroed(1, sizeof *piece);
    *piece = given;
    list_append(&output->pieces, &piece->link);
    output->size += size_of(piece);
}

static void destroy_piece(struct piece *piece)
{
    charge_release(&piece->charge);
    inflater_destroy(piece->inflater);
    content_release(piece->content);
    buffer_finish(&piece->text);
    free(piece);
}

void output_finish(struct output *output)
{
    for (struct piece *piece; (piece = LIST_POP(&output->pieces, struct piece));)
        destroy_piece(piece);
    output->size = 0;
}

void output_add_buffer(struct output *output, struct buffer *text)
{
    add_piece(output, (struct piece){.text = *text});
    *text = (struct buffer){0};
}

void output_add_text(struct output *output, const char *text)
{
    struct buffer copy = {0};
    buffer_append_text(&copy, text);
    output_add_buffer(output, &copy);
}

void output_add_content(struct output *output, struct content *content)
{
    add_piece(output, (struct piece){.content = content_hold(content)});
}

void output_take_all(struct output *output, struct output *from)
{
    list_take_all(&output->pieces, &from->pieces);
    output->size += from->size;
    from->size = 0;
}

bool output_has_content(const struct output *output)
{
    LIST_EACH (struct piece, piece, &output->pieces)
        if (piece->content)
            return true;
    return false;
}

struct digest output_hash(const struct output *output)
{
    struct buffer parts = {0};
    LIST_EACH (struct piece, piece, &output->pieces) {
        if (piece->content)
            wire_put_bytes(&parts, &piece->content->hash, sizeof piece->content->hash);
        else
            wire_put_buffer(&parts, &piece->text);
    }
    struct digest hash = digest_of(buffer_text(&parts), parts.size);
    buffer_finish(&parts);
    return hash;
}

void output_wrap(struct output *output, enum wrapper wrapper)
{
    struct output wrapped = {0};
    struct checksums whole = CHECKSUMS_OF_NOTHING;
    struct buffer edge = {0};
    wrapper_begin(wrapper, &edge);
    output_add_buffer(&wrapped, &edge);
    LIST_EACH (struct piece, piece, &output->pieces) {
        struct content *content = piece->content
                                      ? content_hold(piece->content)
                                      : content_create(buffer_text(&piece->text), piece->text.size);
        add_piece(&wrapped, (struct piece){.content = content, .stays_deflated = true});
        checksums_add(&whole, &content->deflated.plain);
    }
    wrapper_end(wrapper, &whole, &edge);
    output_add_buffer(&wrapped, &edge);
    output_finish(output);
    *output = wrapped;
}

static size_t memory_of(const struct piece *piece)
{
    return sizeof *piece + piece->text.capacity + (needs_inflating(piece) ? INFLATER_SIZE : 0);
}

size_t output_cost(const struct output *output)
{
    size_t cost = 0;
    LIST_EACH (struct piece, piece, &output->pieces) {
        cost += memory_of(piece);
        if (piece->content && !piece->content->charge.budget)
            cost += content_memory(piece->content);
    }
    return cost;
}

void output_charge(struct output *output, struct budget *budget)
{
    LIST_EACH (struct piece, piece, &output->pieces) {
        charge_set(&piece->charge, budget, memory_of(piece));
        if (piece->content)
            charge_set(&piece->content->charge, budget, content_memory(piece->content));
    }
}

static bool read_piece(struct piece *piece, char *space, size_t size)
{
    piece->read += size;
    if (!needs_inflating(piece)) {
        memcpy(space, bytes_of(piece)->data + piece->read - size, size);
        return true;
    }
    if (!piece->inflater)
        piece->inflater = inflater_create(&piece->content->deflated);
    return inflater_read(piece->inflater, space, size);
}

bool output_read(struct output *output, char *space, size_t size)
{
    REQUIRE(size <= output->size);
    output->size -= size;
    LIST_EACH (struct piece, piece, &output->pieces) {
        size_t left = size_of(piece) - piece->read;
        size_t taken = left < size ? left : size;
        if (taken > 0 && !read_piece(piece, space, taken))
            return false;
        if (taken < left)
            break;
        space += taken;
        size -= taken;
        list_remove(&output->pieces, &piece->link);
        destroy_piece(piece);
    }
    return true;
}

bool output_read_into(struct output *output, size_t most, struct buffer *out)
{
    size_t size = output->size < most ? output->size : most;
    bool is_sound = output_read(output, buffer_reserve(out, size), size);
    buffer_commit(out, is_sound ? size : 0);
    return is_sound;
}
