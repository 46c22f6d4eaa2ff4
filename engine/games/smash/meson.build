# The rules are plain C: they are built without Lua in reach.
games += static_library(
  'smash_rules',
  'attempt.c',
  'generator.c',
  'level.c',
  'puzzles.c',
  'rules.c',
  'stroke.c',
  'view.c',
  dependencies: [base, chipmunk],
)
games += static_library('smash', 'game.c', 'helpers.c', dependencies: [base, sandbox])
