/* Every subcommand, in the order of the help. */
#include "server/cli/command.h"

#define COMMANDS(X)                                                                                \
    X(new)                                                                                         \
    X(check)                                                                                       \
    X(match)                                                                                       \
    X(compare)                                                                                     \
    X(tune)                                                                                        \
    X(tournament)                                                                                  \
    X(replay_verify)                                                                               \
    X(replay_html)                                                                                 \
    X(replay_debug)                                                                                \
    X(game_new)                                                                                    \
    X(game_check)                                                                                  \
    X(game_get)                                                                                    \
    X(register)                                                                                    \
    X(join)                                                                                        \
    X(login)                                                                                       \
    X(whoami)                                                                                      \
    X(submit)                                                                                      \
    X(challenge)                                                                                   \
    X(leaderboard)                                                                                 \
    X(tournaments)                                                                                 \
    X(bots)                                                                                        \
    X(status)                                                                                      \
    X(versions)                                                                                    \
    X(source)                                                                                      \
    X(revert)                                                                                      \
    X(withdraw)                                                                                    \
    X(matches)                                                                                     \
    X(replay_get)                                                                                  \
    X(serve)                                                                                       \
    X(worker)                                                                                      \
    X(admin_run)                                                                                   \
    X(admin_cancel)                                                                                \
    X(admin_recount)                                                                               \
    X(admin_reveal)                                                                                \
    X(admin_costs)                                                                                 \
    X(admin_faults)                                                                                \
    X(admin_disqualify)                                                                            \
    X(admin_reinstate)                                                                             \
    X(admin_enter)                                                                                 \
    X(admin_house)                                                                                 \
    X(admin_import)                                                                                \
    X(admin_add)                                                                                   \
    X(admin_invite)                                                                                \
    X(admin_accounts)                                                                              \
    X(admin_reset_token)                                                                           \
    X(admin_suspend)                                                                               \
    X(admin_rename)                                                                                \
    X(admin_erase)                                                                                 \
    X(admin_extend)                                                                                \
    X(admin_marks)                                                                                 \
    X(admin_export)                                                                                \
    X(admin_similar)                                                                               \
    X(admin_notice)                                                                                \
    X(admin_reload)                                                                                \
    X(admin_archive)                                                                               \
    X(admin_backup)

#define DECLARE(name) extern const struct command command_##name;
#define LIST(name) &command_##name,

COMMANDS(DECLARE)

const struct command *const commands[] = {COMMANDS(LIST) NULL};
