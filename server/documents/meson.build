documents = declare_dependency(
  link_with: static_library(
    'documents',
    'board.c',
    'checkup.c',
    'describe.c',
    'export.c',
    'film.c',
    'listing.c',
    'notes.c',
    'roster.c',
    'sheet.c',
    'spreadsheet.c',
    dependencies: [util, config, csv],
  ),
)
