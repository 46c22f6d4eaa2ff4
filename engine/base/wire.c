#include "engine/base/wire.h"

#include <string.h>

enum { DIGIT_BITS = 7, DIGIT_MASK = 0x7f, MORE_FOLLOWS = 0x80 };

void wire_put_unsigned(struct buffer *out, uint64_t value)
{
    for (; value > DIGIT_MASK; value >>= DIGIT_BITS)
        buffer_append_byte(out, (int)(value & DIGIT_MASK) | MORE_FOLLOWS);
    buffer_append_byte(out, (int)value);
}

/* The sign goes in the lowest bit, so that small negative numbers stay short. */
void wire_put_signed(struct buffer *out, int64_t value)
{
    uint64_t doubled = (uint64_t)value << 1;
    wire_put_unsigned(out, value < 0 ? ~doubled : doubled);
}

void wire_put_bytes(struct buffer *out, const void *data, size_t size)
{
    wire_put_unsigned(out, size);
    buffer_append(out, data, size);
}

void wire_put_text(struct buffer *out, const char *text)
{
    wire_put_bytes(out, text, strlen(text));
}

void wire_put_buffer(struct buffer *out, const struct buffer *buffer)
{
    wire_put_bytes(out, buffer->data, buffer->size);
}

struct wire wire_open(const void *data, size_t size)
{
    return (struct wire){.next = data, .left = size};
}

bool wire_done(const struct wire *in)
{
    return !in->broken && in->left == 0;
}

bool wire_check(struct wire *in, bool condition)
{
    if (!condition)
        in->broken = true;
    return !in->broken;
}

__attribute__((noinline)) static uint64_t get_digits(struct wire *in, uint64_t most)
{
    uint64_t value = 0;
    for (unsigned shift = 0; wire_check(in, in->left > 0 && shift < 64); shift += DIGIT_BITS) {
        uint8_t byte = *in->next++;
        in->left--;
        uint64_t digit = byte & DIGIT_MASK;
        wire_check(in, digit <= UINT64_MAX >> shift);
        value |= digit << shift;
        if (!(byte & MORE_FOLLOWS))
            return wire_check(in, value <= most) ? value : 0;
    }
    return 0;
}

uint64_t wire_get_unsigned(struct wire *in, uint64_t most)
{
    if (in->broken || in->left == 0 || *in->next > DIGIT_MASK || *in->next > most)
        return get_digits(in, most);
    in->left--;
    return *in->next++;
}

int64_t wire_get_signed(struct wire *in)
{
    uint64_t coded = wire_get_unsigned(in, UINT64_MAX);
    return (int64_t)(coded & 1 ? ~(coded >> 1) : coded >> 1);
}

const char *wire_get_bytes(struct wire *in, size_t most, size_t *size)
{
    *size = wire_get_unsigned(in, most);
    if (!wire_check(in, *size <= in->left)) {
        *size = 0;
        return "";
    }
    const char *data = (const char *)in->next;
    in->next += *size;
    in->left -= *size;
    return data;
}

void wire_get_exactly(struct wire *in, void *out, size_t size)
{
    size_t found;
    const char *data = wire_get_bytes(in, size, &found);
    if (wire_check(in, found == size))
        memcpy(out, data, size);
    else
        memset(out, 0, size);
}

void wire_get_buffer(struct wire *in, size_t most, struct buffer *out)
{
    size_t size;
    const char *data = wire_get_bytes(in, most, &size);
    buffer_append(out, data, size);
}

char *wire_get_text(struct wire *in, size_t most)
{
    struct buffer text = {0};
    wire_get_buffer(in, most, &text);
    if (!wire_check(in, strlen(buffer_text(&text)) == text.size))
        buffer_truncate(&text, 0);
    return buffer_release(&text);
}
