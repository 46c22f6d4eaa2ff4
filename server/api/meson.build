api = declare_dependency(
  link_with: static_library(
    'api',
    'accounts.c',
    'bots.c',
    'call.c',
    'changes.c',
    'dispatch.c',
    'lookup.c',
    'matches.c',
    'operations.c',
    'quota.c',
    'server.c',
    'submit.c',
    'tournaments.c',
    dependencies: [support, league],
  ),
)
