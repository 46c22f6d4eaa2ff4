people = declare_dependency(
  link_with: static_library(
    'people',
    'enrol.c',
    'hand_in.c',
    'headings.c',
    'identify.c',
    'person.c',
    'roster.c',
    'sheet.c',
    'words.c',
    dependencies: [util, store, csv],
  ),
)
