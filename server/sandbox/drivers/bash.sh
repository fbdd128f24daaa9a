# Runs one script or command. The request is bash that calls __dg_command, or sets __dg_code and its companions.
__dg_job=$1

__dg_command() { # folder, then the command
  cd -- "$1" || builtin exit
  shift
  type -P -- "$1" >/dev/null || { : >"$__dg_job/missing"; builtin exit 127; }
  exec -- "$@"
}

# Writes name and declaration of each variable, all ended by NUL, and leaves out those that hold a secret.
__dg_variables() {
  local __dg_name __dg_text __dg_secret IFS=$'\n'
  for __dg_name in $(compgen -v); do
    case $__dg_name in __dg_* | IFS) continue ;; esac
    eval "__dg_text=\"\${$__dg_name[*]} \${!$__dg_name[*]}\""
    for __dg_secret in "${__dg_secrets[@]}"; do
      case $__dg_text in *"$__dg_secret"*) continue 2 ;; esac
    done
    printf '%s\0' "$__dg_name"
    declare -p "$__dg_name"
    printf '\0'
  done
}

__dg_note_line() { # line, file
  if [[ $BASH_SUBSHELL == 0 && $2 == "$__dg_job/script" ]]; then printf %s "$1" >|"$__dg_job/line"; fi
}

__dg_finish() { # exit code
  set +eux
  if [[ $1 == 0 && $__dg_stateful && $BASH_SUBSHELL == 0 ]]; then __dg_variables >|"$__dg_job/after"; fi
  builtin exit "$1"
}

# State is saved here and not in an EXIT trap, which the script is free to replace.
exit() {
  { local __dg_code=${1-$?}; set +x; } 2>/dev/null
  if [[ $# != 0 || ! -e $__dg_job/line ]]; then __dg_note_line "${BASH_LINENO[0]}" "${BASH_SOURCE[1]}"; fi
  __dg_finish "$__dg_code"
}

set --
BASH_ARGV0=bash
__dg_request=$(cat <&3)
exec 3<&-
eval "$__dg_request"
[[ ${__dg_code+given} ]] || builtin exit

printf '%s\n' "$__dg_code" >"$__dg_job/script"
if [[ $__dg_stateful ]]; then
  __dg_variables >"$__dg_job/before"
  eval "$__dg_cache"
  printf '%s\n' "$__dg_header" >"$__dg_job/state-header"
  printf '%s\n' "$__dg_footer" >"$__dg_job/state-footer"
fi
eval "$__dg_exports"
unset __dg_request __dg_code __dg_cache __dg_exports
if [[ $__dg_stateful ]]; then source "$__dg_job/state-header"; fi

trap '{ __dg_note_line "$LINENO" "${BASH_SOURCE[0]}"; } 2>/dev/null' ERR
source "$__dg_job/script"
{ __dg_status=$?; set +x; trap - ERR; } 2>/dev/null
if [[ $__dg_stateful ]]; then source "$__dg_job/state-footer" || :; fi
__dg_finish "$__dg_status"
