game_suites = ['courses', 'rules']
