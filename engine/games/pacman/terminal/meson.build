# The 24k challenge. It compiles the rules afresh, for size, whatever the build's options are.
programs += {
  'koth-pacman': {
    'sources': files(
      '../../../base/error.c',
      '../../../base/memory.c',
      '../generator.c',
      '../ghosts.c',
      '../maze.c',
      '../rules.c',
      'main.c',
      'picture.c',
      'player.c',
      'tty.c',
    ),
    'include_directories': root,
    'c_args': ['-fno-asynchronous-unwind-tables', '-fno-plt', '-ffunction-sections'],
    'link_args': cc.get_supported_link_arguments('-Wl,--gc-sections', '-Wl,-z,noseparate-code'),
    'override_options': ['optimization=s', 'b_sanitize=none', 'b_coverage=false', 'b_lto=false'],
  },
}

install_man('koth-pacman.6')
