main_source = files('main.c')
cli = declare_dependency(
  link_with: static_library(
    'cli',
    'bots.c',
    'command.c',
    'commands.c',
    'flags.c',
    'help.c',
    'match.c',
    'replay_file.c',
    'replay_verify.c',
    'runner.c',
    'show.c',
    'terminal.c',
    'tournament.c',
    dependencies: [support, league, pool],
  ),
  dependencies: support,
)
