# Games that use the parts of the interface that the real ones do not, and misbehave on request.
# A program that links a table of its own never takes the registry's table from its library.
sample_library = static_library('sample_games', 'drift.c', 'vault.c', dependencies: [base, sandbox])
sample_names = game_names + ['drift', 'vault']

sample_games = declare_dependency(
  sources: configure_file(
    input: registry_template,
    output: 'with_samples.c',
    configuration: {'NAMES': ') X('.join(sample_names)},
  ),
  link_with: sample_library,
)

# For the end-to-end tests: koth with those games, and with copies of one to make a long list.
sample_koth = executable(
  'koth',
  main_source,
  configure_file(
    input: registry_template,
    output: 'with_copies.c',
    configuration: {
      'NAMES': ') X('.join(sample_names + ['copy_1', 'copy_2', 'copy_3', 'copy_4', 'copy_5', 'copy_6']),
    },
  ),
  link_with: sample_library,
  dependencies: cli,
  link_args: quick_link,
)
