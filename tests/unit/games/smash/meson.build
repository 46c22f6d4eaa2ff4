game_suites = ['levels', 'rules', 'wild_strokes']
