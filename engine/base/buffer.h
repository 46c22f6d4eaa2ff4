/* A growing run of bytes. All zero is an empty buffer; a NUL always follows the content. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

/* Frees the content and leaves an empty buffer. */
void buffer_finish(struct buffer *buffer);

/* Makes room for `extra` more bytes and returns where they go; buffer_commit counts them. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_commit(struct buffer *buffer, size_t written);

void buffer_append(struct buffer *buffer, const void *data, size_t size);
void buffer_append_byte(struct buffer *buffer, int byte);
void buffer_append_text(struct buffer *buffer, const char *text);
__attribute__((format(printf, 2, 3))) void buffer_format(struct buffer *buffer, const char *format,
                                                         ...);

void buffer_append_base64(struct buffer *buffer, const void *data, size_t size);

/* Appends the bytes that `text` encodes, ignoring white space. False if it is not base64. */
bool buffer_append_from_base64(struct buffer *buffer, const char *text);

/* Appends one item of a list for people: "a, b, c". */
void buffer_append_item(struct buffer *buffer, const char *item);

/* Gives back the room that it has beyond its content. */
void buffer_shrink(struct buffer *buffer);

void buffer_truncate(struct buffer *buffer, size_t size);
void buffer_drop_front(struct buffer *buffer, size_t size);

/* The content as a C string, never NULL. */
const char *buffer_text(const struct buffer *buffer);

/* Hands the content to the caller, who frees it, and leaves an empty buffer. */
char *buffer_release(struct buffer *buffer);
