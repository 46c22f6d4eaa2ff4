game_suites = []
