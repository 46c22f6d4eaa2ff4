documents = declare_dependency(
  link_with: static_library(
    'documents',
    'board.c',
    'describe.c',
    'export.c',
    'film.c',
    'notes.c',
    dependencies: [util, config],
  ),
)
