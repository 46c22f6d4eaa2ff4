#include "server/pool/local/message.h"

#include <string.h>

void message_begin(struct buffer *out, enum message_kind kind)
{
    char header[MESSAGE_HEADER_SIZE] = {[MESSAGE_HEADER_SIZE - 1] = (char)kind};
    buffer_append(out, header, sizeof header);
}

void message_seal(struct buffer *out)
{
    uint32_t size = (uint32_t)(out->size - MESSAGE_HEADER_SIZE);
    memcpy(out->data, &size, sizeof size);
}

enum message_status message_peek(const struct buffer *input, struct message *message)
{
    uint32_t size;
    if (input->size < MESSAGE_HEADER_SIZE)
        return MESSAGE_PARTIAL;
    memcpy(&size, input->data, sizeof size);
    if (size > MESSAGE_MAX_SIZE)
        return MESSAGE_OVERSIZED;
    if (input->size - MESSAGE_HEADER_SIZE < size)
        return MESSAGE_PARTIAL;
    message->kind = (uint8_t)input->data[MESSAGE_HEADER_SIZE - 1];
    message->body = wire_open(input->data + MESSAGE_HEADER_SIZE, size);
    message->size = MESSAGE_HEADER_SIZE + (size_t)size;
    return MESSAGE_WHOLE;
}
