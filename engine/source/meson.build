source = declare_dependency(
  link_with: static_library(
    'source',
    'constants.c',
    'modules.c',
    'source.c',
    'tokens.c',
    dependencies: [base, lua.partial_dependency(compile_args: true)],
  ),
)
