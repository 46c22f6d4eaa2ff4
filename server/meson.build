subdir('support')
subdir('pool')
subdir('league')
subdir('cli')
