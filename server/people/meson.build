people = declare_dependency(
  link_with: static_library(
    'people',
    'enrol.c',
    dependencies: [util, documents, store],
  ),
)
