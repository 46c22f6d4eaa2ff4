#include "server/people/words.h"

#include "engine/base/buffer.h"
#include "engine/base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Symbols beyond ASCII count, since a team may be called by one. */
static bool is_in_word(int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    if (point < 0x80)
        return isalnum(point);
    return category < UTF8PROC_CATEGORY_PC ||
           (category >= UTF8PROC_CATEGORY_SM && category <= UTF8PROC_CATEGORY_SO);
}

/* With `gap` in place of each character that is in no word. */
static char *fold(const char *text, const char *gap)
{
    uint8_t *plain = NULL;
    struct buffer out = {0};
    ssize_t size = utf8proc_map((const uint8_t *)text, 0, &plain,
                                UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_COMPOSE |
                                    UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    buffer_append_text(&out, "");
    for (ssize_t at = 0, length; at < size; at += length) {
        int32_t point;
        length = utf8proc_iterate(plain + at, size - at, &point);
        if (is_in_word(point))
            buffer_append(&out, plain + at, (size_t)length);
        else
            buffer_append_text(&out, gap);
    }
    free(plain);
    return buffer_release(&out);
}

char *words_join(const char *text)
{
    return fold(text, "");
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *words_sort(const char *text)
{
    char *spaced = fold(text, " ");
    char **words = memory_zeroed(strlen(spaced) / 2 + 1, sizeof *words);
    size_t count = 0;
    for (char *rest = spaced, *word; (word = strtok_r(rest, " ", &rest));)
        words[count++] = word;
    qsort(words, count, sizeof *words, by_text);
    struct buffer out = {0};
    buffer_append_byte(&out, ' ');
    for (size_t i = 0; i < count; i++)
        buffer_format(&out, "%s ", words[i]);
    free(words);
    free(spaced);
    return buffer_release(&out);
}

bool words_overlap(const char *a, const char *b)
{
    for (const char *end; (end = strchr(a + 1, ' ')); a = end)
        if (memmem(b, strlen(b), a, (size_t)(end - a) + 1))
            return true;
    return false;
}

bool words_are_in(const char *sorted, const char *joined)
{
    for (const char *end; (end = strchr(sorted + 1, ' ')); sorted = end)
        if (!memmem(joined, strlen(joined), sorted + 1, (size_t)(end - sorted) - 1))
            return false;
    return true;
}

const char *words_find(const char *list, const char *text)
{
    char *joined = words_join(text);
    char *word = string_format(" %s ", joined);
    const char *found = strstr(list, word);
    free(word);
    free(joined);
    return found;
}

bool words_mean_none(const char *text)
{
    /* The two spaces at the start stand for a text with no word. */
    return words_find("  na nan null none tbd tba unknown unassigned notassigned anonymous alone"
                      " solo individual nogroup nogroups noteam notinagroup"
                      " aucun aucune aucungroupe aucuneequipe sansgroupe sansequipe adefinir seul"
                      " seule anonyme kein keine keins keinegruppe keinegruppen keinteam"
                      " ohnegruppe ohneteam allein anonym ",
                      text);
}
