games += static_library(
  'stickman',
  'collisions.c',
  'game.c',
  'ragdoll.c',
  'rules.c',
  'view.c',
  dependencies: base,
)
