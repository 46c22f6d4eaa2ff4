# The rules are plain C: they are built without Lua in reach.
games += static_library(
  'spacewar_rules',
  'collisions.c',
  'hull.c',
  'missiles.c',
  'rules.c',
  'scene.c',
  'view.c',
  dependencies: base,
)
games += static_library('spacewar', 'game.c', 'helpers.c', dependencies: [base, sandbox])
