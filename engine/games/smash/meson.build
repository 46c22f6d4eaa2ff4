# The rules are plain C: they are built without Lua in reach.
games += static_library(
  'smash_rules',
  'attempt.c',
  'generator.c',
  'level.c',
  'puzzles.c',
  'rules.c',
  'stroke.c',
  'view.c',
  dependencies: [base, chipmunk],
)

# A system's Chipmunk2D fuses multiplies and adds where every such processor can, and so rounds
# differently. Its name therefore has the processor, but for x86-64, whose stored results have none.
processor = host_machine.cpu_family()
games += static_library(
  'smash',
  'game.c',
  'helpers.c',
  c_args: '-DON_PROCESSOR="@0@"'.format(processor == 'x86_64' ? '' : ' on ' + processor),
  dependencies: [base, sandbox],
)
