#include "engine/base/buffer.h"

#include "engine/base/memory.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 64 };

void buffer_finish(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    size_t needed = buffer->size + extra + 1;
    REQUIRE(needed > extra);
    if (needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : SMALLEST_CAPACITY;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
        buffer->data[buffer->size] = '\0';
    }
    return buffer->data + buffer->size;
}

void buffer_commit(struct buffer *buffer, size_t written)
{
    buffer->size += written;
    buffer->data[buffer->size] = '\0';
}

void buffer_shrink(struct buffer *buffer)
{
    if (buffer->size == 0) {
        buffer_finish(buffer);
    } else if (buffer->capacity > buffer->size + 1) {
        buffer->capacity = buffer->size + 1;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
}

void buffer_append(struct buffer *buffer, const void *data, size_t size)
{
    if (size == 1) { /* as most actions are, and a call of memcpy costs more than the rest */
        buffer_append_byte(buffer, *(const char *)data);
    } else if (size > 0) {
        memcpy(buffer_reserve(buffer, size), data, size);
        buffer_commit(buffer, size);
    }
}

void buffer_append_byte(struct buffer *buffer, int byte)
{
    if (buffer->size + 1 >= buffer->capacity)
        buffer_reserve(buffer, 1);
    buffer->data[buffer->size] = (char)byte;
    buffer_commit(buffer, 1);
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    for (size_t wanted = 0;;) {
        char *end = buffer_reserve(buffer, wanted);
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(end, room, format, arguments);
        va_end(arguments);
        REQUIRE(length >= 0);
        wanted = (size_t)length;
        if (wanted < room) {
            buffer_commit(buffer, wanted);
            return;
        }
    }
}

void buffer_append_base64(struct buffer *buffer, const void *data, size_t size)
{
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64(buffer_reserve(buffer, room), room, data, size,
                      sodium_base64_VARIANT_ORIGINAL);
    buffer_commit(buffer, room - 1);
}

bool buffer_append_from_base64(struct buffer *buffer, const char *text)
{
    size_t length = strlen(text);
    size_t size = 0;
    bool valid = sodium_base642bin((uint8_t *)buffer_reserve(buffer, length), length, text, length,
                                   " \r\n", &size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    buffer_commit(buffer, valid ? size : 0);
    return valid;
}

void buffer_append_item(struct buffer *buffer, const char *item)
{
    buffer_format(buffer, "%s%s", buffer->size ? ", " : "", item);
}

void buffer_truncate(struct buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void buffer_drop_front(struct buffer *buffer, size_t size)
{
    REQUIRE(size <= buffer->size);
    if (size > 0) {
        buffer->size -= size;
        memmove(buffer->data, buffer->data + size, buffer->size + 1);
    }
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

char *buffer_release(struct buffer *buffer)
{
    buffer_reserve(buffer, 0);
    char *data = buffer->data;
    *buffer = (struct buffer){0};
    return data;
}
