/* Text as its words, so that letter case, accents, spacing and punctuation make no difference. */
#pragma once

#include <stdbool.h>

/* The caller frees what these two return. */

/* Run together: "E-Mail-Adresse" gives "emailadresse". */
char *words_join(const char *text);

/* In order, each between spaces: "Okoro, Nia" and "Nia Okoro" both give " nia okoro ". */
char *words_sort(const char *text);

/* Whether two texts that words_sort gave have a word in common. */
bool words_overlap(const char *a, const char *b);

/* Whether `joined` holds every one of the `sorted` words. */
bool words_are_in(const char *sorted, const char *joined);

/* `list` has joined words, each between spaces. The result points into it, or is NULL. */
const char *words_find(const char *list, const char *text);

/* Whether a cell says that there is nothing to say, such as "-", "TBD" or "No group". */
bool words_mean_none(const char *text);
