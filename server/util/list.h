/* A doubly linked list, whose links live inside its members. All zero is an empty list. */
#pragma once

#include "engine/base/memory.h"

struct link {
    struct link *previous, *next;
};

struct list {
    struct link *first, *last;
    size_t count;
};

/* The member that holds `link`, or NULL. */
#define LIST_MEMBER(at, type) ((type *)list_member(at, offsetof(type, link)))
#define LIST_FIRST(list, type) LIST_MEMBER((list)->first, type)
#define LIST_POP(list, type) LIST_MEMBER(list_pop(list), type)

/* The body may remove or free the current member, and no other. */
#define LIST_EACH(type, member, list)                                                              \
    for (type *member = LIST_FIRST(list, type), *following_;                                       \
         (member) && (following_ = LIST_MEMBER((member)->link.next, type), 1);                     \
         (member) = following_)

static inline void *list_member(struct link *link, size_t offset)
{
    return link ? (char *)link - offset : NULL;
}

static inline void list_append(struct list *list, struct link *link)
{
    *link = (struct link){.previous = list->last};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
    list->count++;
}

static inline void list_remove(struct list *list, struct link *link)
{
    if (list->first == link)
        list->first = link->next;
    else
        link->previous->next = link->next;
    if (list->last == link)
        list->last = link->previous;
    else
        link->next->previous = link->previous;
    list->count--;
}

static inline struct link *list_pop(struct list *list)
{
    struct link *first = list->first;
    if (first)
        list_remove(list, first);
    return first;
}

/* Moves every member of `from` to the end of `list`. */
static inline void list_take_all(struct list *list, struct list *from)
{
    if (!from->first)
        return;
    from->first->previous = list->last;
    *(list->last ? &list->last->next : &list->first) = from->first;
    list->last = from->last;
    list->count += from->count;
    *from = (struct list){0};
}
