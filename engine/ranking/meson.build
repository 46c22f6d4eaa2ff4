ranking = declare_dependency(
  link_with: static_library(
    'ranking',
    'cost.c',
    'estimate.c',
    'evidence.c',
    'ladder.c',
    'leaderboard.c',
    'luck.c',
    'matchmaker.c',
    'rating.c',
    'round_robin.c',
    'seeds.c',
    'sequential.c',
    'standings.c',
    'tally.c',
    dependencies: [base, match],
  ),
)
