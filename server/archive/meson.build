archive = declare_dependency(
  link_with: static_library(
    'archive',
    'contents.c',
    'films.c',
    'folder.c',
    'kept.c',
    'pack.c',
    'reader.c',
    'seeding.c',
    'web.c',
    'writer.c',
    dependencies: [util, embedded, documents],
  ),
)
