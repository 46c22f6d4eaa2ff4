# The rules are plain C: they are built without Lua in reach.
games += static_library(
  'pacman_rules',
  'generator.c',
  'ghosts.c',
  'maze.c',
  'presets.c',
  'rules.c',
  'scene.c',
  'view.c',
  dependencies: base,
)
games += static_library('pacman', 'game.c', 'helpers.c', dependencies: [base, sandbox])

subdir('terminal')
