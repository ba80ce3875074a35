# shellcheck shell=bash
# Bash completion for awari. The commands and options come from the program's own help.

_awari() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  COMPREPLY=()
  case $previous in
    --rules) words="awari zodi oware" ;;
    --plane) words="value lower upper" ;;
    --from) words="uniform moves games" ;;
    *)
      if ((COMP_CWORD == 1)); then
        words="--help --version $("$1" --help | sed -nE 's/^  ([a-z]+) .*/\1/p')"
      elif [[ $current == -* ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (--[a-z-]+).*/\1/p')
      else
        return # to the shell's own completion of files and folders
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _awari awari
