#include "server/store/naming.h"

#include "server/store/db.h"
#include "server/util/lookalike.h"

bool naming_check(struct db *db, const struct game *game, const struct name *name,
                  struct error *error)
{
    sqlite3_stmt *row =
        game ? QUERY(db, "SELECT name, key FROM bots WHERE game = ?", TEXT(game->name))
             : QUERY(db, "SELECT name, key FROM accounts");
    while (db_next(db, row)) {
        struct name other;
        row_copy_text(row, 0, other.text, sizeof other.text);
        row_copy_text(row, 1, other.key, sizeof other.key);
        if (lookalike_passes_for(name, &other))
            return REFUSE(error, "name_taken",
                          "%s looks just like %s, which is taken, but has letters of another "
                          "script; choose another name",
                          name->text, other.text);
    }
    return true;
}
