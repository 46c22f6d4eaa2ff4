#include "server/util/output/content.h"

#include "engine/base/memory.h"

#include <stdlib.h>

enum { LARGEST_PLAIN = 64 << 10 };

struct content *content_create(const void *data, size_t size)
{
    struct deflated deflated = deflated_of(data, size);
    struct content *content = content_adopt(&deflated);
    if (size <= LARGEST_PLAIN)
        buffer_append(&content->plain, data, size);
    return content;
}

struct content *content_adopt(struct deflated *deflated)
{
    struct content *content = memory_zeroed(1, sizeof *content);
    content->deflated = *deflated;
    content->hash = digest_of(buffer_text(&deflated->blocks), deflated->blocks.size);
    content->holders = 1;
    *deflated = (struct deflated){0};
    return content;
}

struct content *content_hold(struct content *content)
{
    content->holders++;
    return content;
}

void content_release(struct content *content)
{
    if (!content || --content->holders > 0)
        return;
    charge_release(&content->charge);
    buffer_finish(&content->plain);
    deflated_finish(&content->deflated);
    free(content);
}
