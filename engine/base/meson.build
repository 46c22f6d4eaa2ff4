base_dependencies = [icu, m, sleef, sodium, utf8proc, zlib]
base = declare_dependency(
  link_with: static_library(
    'base',
    'buffer.c',
    'compress.c',
    'decode.c',
    'deflated.c',
    'digest.c',
    'error.c',
    'maths.c',
    'memory.c',
    'names.c',
    'stream.c',
    'text.c',
    'wire.c',
    include_directories: root,
    dependencies: base_dependencies,
  ),
  include_directories: root,
  dependencies: base_dependencies,
)
