league = declare_dependency(
  link_with: static_library(
    'league',
    'board.c',
    'describe.c',
    'match.c',
    'round_robin.c',
    'seeds.c',
    dependencies: [support, pool],
  ),
)
