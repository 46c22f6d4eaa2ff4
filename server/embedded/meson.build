# The system's browser libraries, each in a folder NAME of javascript_dir. Their files and licences
# are compiled in, and served as /lib/NAME/FILE and /lib/NAME/LICENSE.txt.
# scripts/install-deps must name each package too.
browser_libraries = {
  'codemirror': {
    'package': 'libjs-codemirror',
    'files': [
      'lib/codemirror.css',
      'lib/codemirror.js',
      'mode/lua/lua.js',
      'addon/comment/comment.js',
      'addon/dialog/dialog.js',
      'addon/edit/closebrackets.js',
      'addon/edit/matchbrackets.js',
      'addon/hint/show-hint.js',
      'addon/search/search.js',
      'addon/search/searchcursor.js',
    ],
  },
  'three': {'package': 'libjs-three', 'files': ['three.module.js']},
}

library_files = []
foreach name, library : browser_libraries
  folder = get_option('javascript_dir') / name
  licence = folder / 'LICENSE'
  if not fs.is_file(licence)
    licence = '/usr/share/doc' / library['package'] / 'copyright'
  endif
  advice = 'Install @0@, or set -Djavascript_dir (see docs/installing.md).'.format(library['package'])

  foreach file : library['files']
    if not fs.is_file(folder / file)
      error('The site needs @0@, which is missing. @1@'.format(folder / file, advice))
    endif
    library_files += ['--file', 'lib' / name / file, folder / file]
  endforeach
  if not fs.is_file(licence)
    error('There is no licence at @0@ or @1@. @2@'.format(folder / 'LICENSE', licence, advice))
  endif
  library_files += ['--file', 'lib' / name / 'LICENSE.txt', licence]
  configure_file(
    input: licence,
    output: name + '.txt',
    copy: true,
    install_dir: get_option('datadir') / 'doc/koth/licenses',
  )
endforeach

embedded_files = custom_target(
  output: 'embedded.c',
  depfile: 'embedded.d',
  command: [
    find_program('../../scripts/embed'),
    '@OUTPUT@',
    '@DEPFILE@',
    meson.project_source_root(),
    'bots',
    'config/games',
    'docs',
    'server/web',
    library_files,
  ],
)

embedded = declare_dependency(
  link_with: static_library(
    'embedded',
    'assets.c',
    'house.c',
    'modules.c',
    embedded_files,
    dependencies: util,
  ),
)
