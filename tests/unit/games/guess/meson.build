game_suites = ['rules']
