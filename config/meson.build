install_data('koth.json', 'nats-server.conf', install_dir: shared_folder / 'config')
install_subdir('games', install_dir: shared_folder / 'config')

# The units are written for /usr/bin/koth, so that they can also be used as they are.
installed_koth = get_option('prefix') / get_option('bindir') / 'koth'
foreach unit : ['koth.service', 'koth-worker.service']
  custom_target(
    input: unit,
    output: unit,
    command: ['sed', 's|^ExecStart=/usr/bin/koth|ExecStart="@0@"|'.format(installed_koth), '@INPUT@'],
    capture: true,
    install: true,
    install_dir: 'lib/systemd/system',
  )
endforeach
