# Carries one connection from inside a box to the server's proxy. socat starts it, with the task's log as descriptor 5.
read -r method target version || exit

# A server that the task started on its own loopback is no business of the proxy.
own='^(http://)?(localhost|127\.0\.0\.1):([0-9]+)(/.*)?$'
if [[ $target =~ $own ]] && exec 3<>"/dev/tcp/127.0.0.1/${BASH_REMATCH[3]}"; then
  if [[ $method == CONNECT ]]; then
    while read -r header && [[ $header != $'\r' ]]; do :; done
    printf 'HTTP/1.1 200 OK\r\n\r\n'
  else
    printf '%s %s %s\nConnection: close\r\n' "$method" "${BASH_REMATCH[4]:-/}" "$version" >&3
  fi
  exec socat - FD:3
fi

exec 3< <(printf '%s %s %s\n' "$method" "$target" "$version"; exec cat)
# The client sees the end only when this reader of its socket has gone too.
trap "kill $!" EXIT
exec < <(exec socat -b 65536 - "UNIX-CONNECT:$1" <&3)
IFS= read -r status || exit
# Most programs hide why a proxy said no.
if [[ $status =~ ^HTTP/1.1\ 403\ (Damogran\ .*).$ ]]; then echo "${BASH_REMATCH[1]}" >&5; fi
printf '%s\n' "$status"
cat
