game_suites = ['damage', 'flight']
