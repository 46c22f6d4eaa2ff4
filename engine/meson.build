subdir('base')
subdir('source')
subdir('game')
subdir('match')
subdir('sandbox')
subdir('own')
subdir('games')

match = declare_dependency(
  link_with: static_library(
    'match',
    match_sources,
    dependencies: [base, game, bot_records, sandbox, own, registry],
  ),
)

subdir('replay')
subdir('live')
subdir('ranking')
subdir('similarity')

engine = declare_dependency(dependencies: [base, match, replay, live_session, ranking, similarity])
