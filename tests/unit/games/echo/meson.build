game_suites = ['mazes', 'rules']
