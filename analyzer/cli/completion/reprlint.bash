# shellcheck shell=bash
# Completion for reprlint. In ~/.bashrc: eval "$(reprlint --completions bash)"

_reprlint() {
  local kind first word
  COMPREPLY=()
  {
    read -r kind first
    while IFS=$'\t' read -r word _; do COMPREPLY+=("$word"); done
  } < <(command reprlint --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if [[ $kind == command ]] && declare -F _command_offset >/dev/null; then
    _command_offset "$first"
  elif [[ $kind == command ]] && ((first == COMP_CWORD)); then
    mapfile -t COMPREPLY < <(compgen -c -- "$2")
    compopt -o default
  elif [[ $kind != words ]]; then
    compopt -o default
  fi
}

complete -F _reprlint reprlint
