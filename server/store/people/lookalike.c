#include "server/store/people/lookalike.h"

#include "engine/base/memory.h"

#include <pthread.h>
#include <string.h>
#include <unicode/uspoof.h>

/* Any thread may use it once it is made. */
static USpoofChecker *checker;

static void open_checker(void)
{
    UErrorCode status = U_ZERO_ERROR;
    checker = uspoof_open(&status);
    REQUIRE(U_SUCCESS(status));
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}

static bool are_confusable(const char *a, const char *b)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (is_ascii(a) && is_ascii(b))
        return false;
    pthread_once(&once, open_checker);
    UErrorCode status = U_ZERO_ERROR;
    return uspoof_areConfusableUTF8(checker, a, -1, b, -1, &status) &
           USPOOF_MIXED_SCRIPT_CONFUSABLE;
}

bool lookalike_passes_for(const struct name *name, const struct name *other)
{
    return strcmp(name->key, other->key) != 0 &&
           (are_confusable(name->text, other->text) || are_confusable(name->key, other->key));
}
