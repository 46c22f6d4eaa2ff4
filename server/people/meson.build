people = declare_dependency(
  link_with: static_library(
    'people',
    'enrol.c',
    'roster.c',
    'sheet.c',
    dependencies: [util, store, csv],
  ),
)
