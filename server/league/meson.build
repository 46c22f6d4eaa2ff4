league = declare_dependency(
  link_with: static_library(
    'league',
    'enter.c',
    'entrants.c',
    'event.c',
    'history.c',
    'league.c',
    'publish.c',
    'recorder.c',
    'schedule.c',
    'source_cache.c',
    dependencies: [util, config, documents, pool, store],
  ),
)
