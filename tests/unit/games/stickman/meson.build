game_suites = ['physics', 'rules']
