#compdef reprlint
# Completion for reprlint. In ~/.zshrc, after compinit: eval "$(reprlint --completions zsh)"

_reprlint() {
  local -a lines candidates
  local result=1
  lines=("${(@f)$(command reprlint --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
  if [[ $lines[1] == command* ]]; then
    local first=${lines[1]#command }
    shift $first words
    (( CURRENT -= first ))
    _normal
    return
  fi
  candidates=("${(@)${(@)${(@)lines[2,-1]}%$'\t'}/$'\t'/:}")
  _describe reprlint candidates && result=0
  if [[ $lines[1] == files ]]; then
    compset -P '--*='
    _files && result=0
  fi
  return result
}

if [[ $funcstack[1] == _reprlint ]]; then
  _reprlint "$@" # this file was found on $fpath
else
  compdef _reprlint reprlint
fi
