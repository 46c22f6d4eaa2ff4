games += static_library(
  'echo',
  'enemies.c',
  'game.c',
  'generator.c',
  'grid.c',
  'rules.c',
  'view.c',
  dependencies: base,
)
