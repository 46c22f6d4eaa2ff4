#compdef koth
# Completion of koth for zsh. The program says what may come next.

local line result=1
local -a fields whole unfinished expl
local -a lines=(${(f)"$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
compset -P '*='

for line in $lines; do
    fields=("${(@ps:\t:)line}")
    case $fields[1]:$fields[2] in
    word:*=) unfinished+=("$fields[2]${fields[3]:+:$fields[3]}") ;;
    word:*) whole+=("$fields[2]${fields[3]:+:$fields[3]}") ;;
    files:) _files && result=0 ;;
    bots:) _wanted files expl bot _path_files -g '*.lua(-.)' -/ && result=0 ;;
    folders:) _wanted directories expl folder _path_files -/ && result=0 ;;
    esac
done
_describe argument whole -- unfinished -S '' && result=0
return result
