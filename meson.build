project(
  'koth',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'optimization=2', 'debug=true', 'warning_level=2', 'b_lto=true'],
)

fs = import('fs')
cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DKOTH_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and matches must repeat on every CPU.
  '-ffp-contract=off',
  # A plain char is signed on x86 and unsigned on Arm.
  '-fsigned-char',
  '-fno-math-errno',
  '-fstack-protector-strong',
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wno-sign-conversion',
    '-Wformat=2',
    '-Wno-format-truncation',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    # Callbacks take what their interface gives them.
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

# Objects also hold ordinary code, so that the many test programs can skip the link-time optimiser.
cmocka = dependency('cmocka', required: get_option('tests'))
quick_link = []
if cmocka.found() and get_option('b_lto') and cc.has_argument('-ffat-lto-objects')
  add_project_arguments('-ffat-lto-objects', language: 'c')
  quick_link = ['-fno-lto']
endif

root = include_directories('.')
m = cc.find_library('m')
# Chipmunk2D and Lua are linked statically, which ties a build to those that its results came from.
chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', static: true)
lua = dependency('lua5.4', 'lua-5.4', 'lua', version: ['>= 5.4', '< 5.5'], static: true)
if not cc.links(
  'void luaO_str2num(void); int main(void) { luaO_str2num(); }',
  dependencies: [lua, m],
  name: 'Lua\'s static library',
)
  error('koth needs Lua 5.4 as a static library, such as liblua5.4.a, and this system has only a shared one. koth counts fuel through functions that only the static one shows.')
endif
cmark = dependency('libcmark-gfm')
csv = cc.find_library('csv', has_headers: 'csv.h')
curl = dependency('libcurl', version: '>= 7.62')
jansson = dependency('jansson', version: '>= 2.14')
microhttpd = dependency('libmicrohttpd', version: '>= 0.9.75')
gnutls = dependency('gnutls')
icu = [dependency('icu-i18n'), dependency('icu-uc')]
nats = dependency('libnats', version: '>= 3.4', required: get_option('nats'))
seccomp = dependency('libseccomp')
sleef = dependency('sleef')
sodium = dependency('libsodium')
sqlite = dependency('sqlite3', version: '>= 3.37')
utf8proc = dependency('libutf8proc')
uv = dependency('libuv')
xlsx = cc.find_library('xlsxwriter', has_headers: 'xlsxwriter.h')
zip = dependency('libzip')
zlib = dependency('zlib')

# A game may add a program of its own, as a name and the arguments of executable().
programs = {}

subdir('engine')
subdir('server')

koth = executable('koth', main_source, dependencies: cli, link_args: lua_placement, install: true)
executables = [koth]
foreach name, arguments : programs
  executables += executable(name, kwargs: arguments, install: true)
endforeach
alias_target('programs', executables)

custom_target(
  output: 'koth.1',
  command: [koth, '--man-page'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

# The program has its own copy of what it needs. These are for people, laid out as they are here.
shared_folder = get_option('datadir') / 'koth'
doc_folder = get_option('datadir') / 'doc/koth'
install_subdir('bots', install_dir: shared_folder)
install_subdir('docs', install_dir: doc_folder)
install_data('README.md', 'CHANGELOG.md', 'LICENSE', install_dir: doc_folder)
subdir('config')

subdir('tests')
