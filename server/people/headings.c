#include "server/people/headings.h"

#include "server/people/words.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <string.h>

/* In English, French and German, as words_join gives them. The earlier of two is preferred. */
static const char *const known[ROLE_NONE] = {
    [ROLE_NUMBER] = " studentid studentnumber studentno studentidnumber idnumber sisuserid sisid"
                    " userid registrationnumber matriculationnumber rollnumber"
                    " n°etudiant noetudiant numeroetudiant numerodetudiant n°detudiant matricule"
                    " numerodidentification matrikelnummer matrikelnr matrnr idnummer ",
    [ROLE_LOGIN] = " username login loginid sisloginid netid"
                   " nomdutilisateur identifiant anmeldename benutzername ",
    [ROLE_ADDRESS] = " emailaddress email mail youremail studentemail"
                     " adressedecourriel adresseemail adressemail courriel emailadresse ",
    [ROLE_GITHUB] = " githubusername ",
    [ROLE_ID] = " id canvasuserid identifier ",
    [ROLE_NAME] = " name fullname studentname yourname yourfullname whatisyourname nomcomplet"
                  " nomprenom prenomnom nometprenom votrenom nom vollstandigername"
                  " vorundnachname student etudiant teilnehmer ",
    [ROLE_FIRST_NAME] = " firstname firstnames givenname givennames forename prenom vorname ",
    [ROLE_LAST_NAME] = " lastname surname familyname nomdefamille nachname familienname ",
    [ROLE_TEAM] = " team teamname yourteam yourteamname equipe nomdelequipe nomdequipe groupname"
                  " group groups nomdugroupe groupe groupes gruppenname gruppe gruppen ",
    [ROLE_TIME] = " timestamp completiontime horodateur heuredefin zeitstempel"
                  " fertigstellungszeit ",
};

enum role headings_role(const char *heading)
{
    enum role role = 0;
    while (role < ROLE_NONE && !words_find(known[role], heading))
        role++;
    return role;
}

static int find_role(const struct sheet_row *row, enum role role)
{
    int column = SHEET_NO_COLUMN;
    const char *best = NULL;
    for (size_t i = 0; i < row->width; i++) {
        const char *found = words_find(known[role], buffer_text(&row->cells[i]));
        if (found && (!best || found < best)) {
            best = found;
            column = (int)i;
        }
    }
    return column;
}

static int find_heading(const struct sheet_row *row, const char *heading)
{
    int column = SHEET_NO_COLUMN;
    char *wanted = words_join(heading);
    for (size_t i = 0; i < row->width && *wanted && column == SHEET_NO_COLUMN; i++) {
        char *words = words_join(buffer_text(&row->cells[i]));
        if (strcmp(words, wanted) == 0)
            column = (int)i;
        free(words);
    }
    free(wanted);
    return column;
}

static bool lacks(const struct sheet_row *row, const json_t *chosen, const char *key)
{
    const char *heading = json_get_text(chosen, key);
    return *heading && find_heading(row, heading) == SHEET_NO_COLUMN;
}

/* Beside one part of a name, "Name" is the other part. */
static void find_name(const struct sheet_row *row, int name[2])
{
    int whole = find_role(row, ROLE_NAME);
    int first = find_role(row, ROLE_FIRST_NAME);
    int last = find_role(row, ROLE_LAST_NAME);
    /* In GitHub Classroom, "name" is whatever the student has on their profile. */
    int listed = find_role(row, ROLE_GITHUB) == SHEET_NO_COLUMN ? SHEET_NO_COLUMN
                                                                : find_heading(row, "identifier");
    bool has_both = first != SHEET_NO_COLUMN && last != SHEET_NO_COLUMN;
    name[0] = first == SHEET_NO_COLUMN ? whole : first;
    name[1] = first == SHEET_NO_COLUMN || has_both ? last : whole;
    if (listed != SHEET_NO_COLUMN || (has_both && find_heading(row, "name") != SHEET_NO_COLUMN)) {
        name[0] = listed == SHEET_NO_COLUMN ? whole : listed;
        name[1] = SHEET_NO_COLUMN;
    }
}

bool headings_find(const struct sheet_row *row, const json_t *chosen, struct columns *columns)
{
    const json_t *names = json_object_get(chosen, "name");
    if (json_array_size(names) == 0)
        find_name(row, columns->name);
    for (size_t i = 0; i < 2 && json_array_size(names) > 0; i++) {
        const char *heading = json_string_value(json_array_get(names, i));
        columns->name[i] = find_heading(row, heading ? heading : "");
        if (heading && columns->name[i] == SHEET_NO_COLUMN)
            return false;
    }
    if (columns->name[0] == SHEET_NO_COLUMN || lacks(row, chosen, "team") ||
        lacks(row, chosen, "id"))
        return false;
    columns->team = json_has(chosen, "team") ? find_heading(row, json_get_text(chosen, "team"))
                                             : find_role(row, ROLE_TEAM);
    columns->is_form = find_role(row, ROLE_TIME) != SHEET_NO_COLUMN;
    for (enum role role = 0; role <= ROLE_ID; role++) {
        int found = json_has(chosen, "id") ? SHEET_NO_COLUMN : find_role(row, role);
        /* A form numbers its answers. */
        bool is_id = found != columns->name[0] && !(role == ROLE_ID && columns->is_form);
        columns->ids[role] = is_id ? found : SHEET_NO_COLUMN;
    }
    if (json_has(chosen, "id"))
        columns->ids[0] = find_heading(row, json_get_text(chosen, "id"));
    return true;
}
