documents = declare_dependency(
  link_with: static_library(
    'documents',
    'board.c',
    'bundle.c',
    'checkup.c',
    'describe.c',
    'export.c',
    'film.c',
    'listing.c',
    'markdown.c',
    'notes.c',
    'spreadsheet.c',
    'workbook.c',
    dependencies: [util, config, cmark, xlsx, zip],
  ),
)
