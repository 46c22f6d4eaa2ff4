replay = declare_dependency(
  link_with: static_library(
    'replay',
    'film.c',
    'match.c',
    'playback.c',
    'replay.c',
    'trace.c',
    dependencies: [base, game, match],
  ),
)
