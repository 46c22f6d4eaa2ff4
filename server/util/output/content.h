/* The bytes of a document, such as a film: compressed once, and shared by all who send it. */
#pragma once

#include "engine/base/deflated.h"
#include "engine/base/digest.h"
#include "server/util/output/budget.h"

/* Any thread may make one. Once it is shared, only the loop may hold or release it. */
struct content {
    struct deflated deflated;
    struct buffer plain; /* kept too if it is small, as inflating would cost more than sending */
    struct digest hash;
    struct charge charge; /* from when it is first sent */
    size_t holders;
};

/* The caller holds it. */
struct content *content_create(const void *data, size_t size);

/* The same, taking over `deflated`. */
struct content *content_adopt(struct deflated *deflated);

struct content *content_hold(struct content *content);

/* Takes NULL. */
void content_release(struct content *content);

static inline size_t content_memory(const struct content *content)
{
    return sizeof *content + content->deflated.blocks.size + content->plain.size;
}
