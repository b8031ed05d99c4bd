# Completion for reprlint. In ~/.config/fish/config.fish: reprlint --completions fish | source

function __reprlint_answer
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    command reprlint --complete $words[2..] "$typed" 2>/dev/null
end

function __reprlint_wants_files
    set -l lines (__reprlint_answer)
    test "$lines[1]" = files
end

function __reprlint_candidates
    set -l lines (__reprlint_answer)
    if set -l first (string replace -f 'command ' '' -- "$lines[1]")
        set -l words (commandline -opc)
        set -e words[1..$first]
        complete -C (string join ' ' -- (string escape -- $words) (commandline -ct))
    else
        string join \n -- $lines[2..]
    end
end

complete -c reprlint -f -a '(__reprlint_candidates)'
complete -c reprlint -n __reprlint_wants_files -F
