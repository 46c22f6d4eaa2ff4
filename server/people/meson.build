people = declare_dependency(
  link_with: static_library(
    'people',
    'enrol.c',
    'marks.c',
    'rename.c',
    dependencies: [util, documents, store, league],
  ),
)
