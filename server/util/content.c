#include "server/util/content.h"

#include "engine/base/memory.h"

#include <stdlib.h>

struct content *content_create(const void *data, size_t size)
{
    struct deflated deflated = deflated_of(data, size);
    return content_adopt(&deflated);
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
    deflated_finish(&content->deflated);
    free(content);
}
