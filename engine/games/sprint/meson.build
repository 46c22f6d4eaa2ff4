games += static_library('sprint', 'course.c', 'game.c', 'rules.c', 'view.c', dependencies: base)
