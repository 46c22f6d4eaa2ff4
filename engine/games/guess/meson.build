games += static_library('guess', 'game.c', 'rules.c', 'view.c', dependencies: base)
