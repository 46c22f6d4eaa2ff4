league = declare_dependency(
  link_with: static_library(
    'league',
    'enter.c',
    'event.c',
    'field.c',
    'history.c',
    'league.c',
    'publish.c',
    'recorder.c',
    'schedule.c',
    'shelf.c',
    'trials.c',
    dependencies: [util, config, documents, live, pool, store],
  ),
)
