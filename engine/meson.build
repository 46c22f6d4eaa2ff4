subdir('base')
subdir('sandbox')
subdir('games')
subdir('ranking')

engine = declare_dependency(
  link_with: static_library(
    'engine',
    'film.c',
    'job.c',
    'json_view.c',
    'play.c',
    'playback.c',
    'referee.c',
    'replay.c',
    'rules.c',
    'run.c',
    'setting.c',
    'trace.c',
    dependencies: [base, registry, sandbox],
  ),
  dependencies: [base, ranking],
)
