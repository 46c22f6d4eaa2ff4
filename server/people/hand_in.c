#include "server/people/hand_in.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/people/person.h"
#include "server/people/words.h"
#include "server/store/people/accounts.h"
#include "server/store/people/members.h"
#include "server/util/json.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { SHORT_NAME = 7 }; /* with its spaces. Its letters may be in any word by chance */

/* In each pattern, one group is the author and the last is the file's own name. */
static const struct layout {
    const char *pattern;
    int author, file;
    bool is_sure; /* nothing but a course site names a file so */
} layouts[] = {
    /* Moodle, in folders or not */
    {"([^/]*)_[0-9]+_assignsubmission_file_?(.*/)?([^/]*)$", 1, 3, true},
    /* Canvas: a person by their number, and else a group by its name */
    {"[^/_]+_(LATE_|late_)?([0-9]{3,})_[0-9]{3,}_([^/]*)$", 2, 3, false},
    {"([^/_]+)_(LATE_|late_)?[0-9]{3,}_[0-9]{3,}_([^/]*)$", 1, 3, true},
    /* Blackboard */
    {"_([^/_]+)_(attempt|tentative|Versuch)_[0-9-]{19}_([^/]*)$", 1, 3, true},
    /* Google Forms */
    {"(([^/]*) - ([^/]*))\\.[Ll][Uu][Aa]$", 3, 2, false},
    /* Anybody's, with a folder for each author or a file */
    {"([^/]+)/([^/]*)$", 1, 2, false},
    {"^(([^/]*)\\.[Ll][Uu][Aa])$", 2, 1, false},
};

/* False if the path has another layout. Otherwise the caller frees both. */
static bool split(const struct layout *layout, const char *path, char **author, char **file)
{
    regex_t regex;
    regmatch_t groups[4];
    REQUIRE(regcomp(&regex, layout->pattern, REG_EXTENDED) == 0);
    bool fits = regexec(&regex, path, COUNT_OF(groups), groups, 0) == 0;
    regfree(&regex);
    if (!fits)
        return false;
    regmatch_t a = groups[layout->author];
    regmatch_t b = groups[layout->file];
    *author = string_format("%.*s", a.rm_eo - a.rm_so, path + a.rm_so);
    *file = string_format("%.*s", b.rm_eo - b.rm_so, path + b.rm_so);
    return true;
}

/* An author as a path has it, in each form in which it is compared. */
struct author {
    char *id, *words, *joined;
};

/* GitHub Classroom puts the assignment before a login or a team. */
static bool ends_after_dash(const char *text, const char *end)
{
    size_t size = end ? strlen(end) : 0;
    return size > 0 && strlen(text) > size && text_ends_with(text, end) &&
           text[strlen(text) - size - 1] == '-';
}

/* By their name or their team's. Moodle may give both. */
static bool is_by(const struct author *author, const struct person *member)
{
    const char *name = json_get_text(member->fields, "name");
    const char *team = json_get_text(member->fields, "team_key");
    char *both = string_format("%s %s", team, name);
    char *with_team = words_sort(both);
    char *joined[] = {words_join(name), words_join(team)};
    char *slug = string_copy(team);
    for (char *space = slug; (space = strchr(space, ' '));)
        *space = '-';
    bool is_theirs =
        strcmp(author->words, member->words) == 0 || strcmp(author->words, with_team) == 0 ||
        strcmp(author->joined, joined[0]) == 0 || strcmp(author->joined, joined[1]) == 0 ||
        (member->ids[ROLE_GITHUB] && ends_after_dash(author->id, slug));
    free(joined[0]);
    free(joined[1]);
    free(slug);
    free(with_team);
    free(both);
    return *author->joined && is_theirs;
}

static bool has_id(const struct author *author, const struct person *member)
{
    for (int kind = 0; kind < ID_KINDS; kind++)
        if (member->ids[kind] && strcmp(member->ids[kind], author->id) == 0)
            return true;
    return ends_after_dash(author->id, member->ids[ROLE_GITHUB]);
}

/* Leaves `*found` NULL if it is nobody's, and fails if it may be that of two accounts. */
static bool find_member(const struct persons *members, const char *text,
                        const struct person **found, struct error *error)
{
    struct author author = {person_fold_id(text), words_sort(text), words_join(text)};
    bool is_clear = true;
    for (int by_name = 0; by_name < 2 && !*found; by_name++) {
        for (size_t i = 0; i < members->count && is_clear; i++) {
            const struct person *member = &members->items[i];
            if (!(by_name ? is_by : has_id)(&author, member))
                continue;
            const char *account = json_get_text(member->fields, "account");
            const char *other = *found ? json_get_text((*found)->fields, "account") : account;
            is_clear = strcmp(account, other) == 0 ||
                       REFUSE(error, "conflict",
                              "%s may be somebody of %s or of %s; put the file in a folder with "
                              "the account's name",
                              text, other, account);
            *found = member;
        }
    }
    free(author.id);
    free(author.words);
    free(author.joined);
    return is_clear;
}

/* Whether the name of a file would tell who somebody in that account is. */
static bool gives_away(const struct persons *members, const struct name *owner, const char *file)
{
    char *words = words_sort(file);
    char *joined = words_join(file);
    bool tells = false;
    for (const struct person *member = members->items;
         member < members->items + members->count && !tells; member++) {
        if (strcmp(json_get_text(member->fields, "account"), owner->text) != 0)
            continue;
        tells = words_overlap(member->words, words) ||
                (strlen(member->words) > SHORT_NAME && words_are_in(member->words, joined));
        for (int kind = 0; kind < ID_KINDS; kind++)
            tells |= member->ids[kind] && strlen(member->ids[kind]) > 2 &&
                     strstr(joined, member->ids[kind]);
    }
    free(joined);
    free(words);
    return tells;
}

/* An author who is named as an account is that account. Any other may be a member. */
static bool read_as(const struct layout *layout, struct db *db, const struct persons *members,
                    const char *author, struct name *owner, struct error *error)
{
    bool is_plain = layout >= layouts + COUNT_OF(layouts) - 2;
    const struct person *member = NULL;
    struct account account;
    name_from_path(owner, author);
    if (is_plain && accounts_read(db, accounts_find(db, owner), &account)) {
        name_from_text(owner, account.name);
        return true;
    }
    if (!find_member(members, author, &member, error))
        return false;
    if (member)
        name_from_text(owner, json_get_text(member->fields, "account"));
    else if (!is_plain)
        *owner = (struct name){0};
    return member || !layout->is_sure ||
           REFUSE(error, "not_found", "%s is not on the roster; import or add them first", author);
}

bool hand_in_read(struct db *db, const char *path, struct name *owner, struct name *bot,
                  struct error *error)
{
    json_t *listed = members_list_all(db);
    struct persons members = persons_create(listed, NULL, false);
    bool is_sound = true;
    *owner = (struct name){0};
    for (size_t i = 0; i < COUNT_OF(layouts) && is_sound && !owner->text[0]; i++) {
        char *author;
        char *file;
        if (!split(&layouts[i], path, &author, &file))
            continue;
        is_sound = read_as(&layouts[i], db, &members, author, owner, error);
        name_from_path(bot, file);
        if (strcmp(bot->key, "bot") == 0 || gives_away(&members, owner, bot->text))
            *bot = *owner;
        free(author);
        free(file);
    }
    persons_destroy(&members);
    json_decref(listed);
    return is_sound &&
           (owner->text[0] || FAIL(error, "\"path\" must be as NAME.lua or AUTHOR/NAME.lua"));
}
