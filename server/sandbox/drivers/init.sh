# Runs a driver with a real pipe to print to. Node.js offers only sockets, on which `>/dev/stderr` fails.
# Standard input is the line to the server: a byte on it interrupts, and its end kills the box.
# Standard output is a socket, which the driver reads its requests from as descriptor 3.
mark=$1 mode=$2 proxy=$3 port=$4
shift 4

for fd in /dev/fd/*; do
  # Whatever the server inherited from its own parent must not reach a task. 255 is this script.
  fd=${fd##*/}
  if ((fd > 2 && fd != 255)); then eval "exec $fd>&-"; fi
done
exec 3<&1 4<&0 </dev/null 2>/dev/null
exec 5> >(PATH=$SYSTEM_PATH exec cat 3<&- 4<&-)

if [[ $proxy ]]; then
  # socat says when it listens. Nobody reads the rest of its log, which must not end it.
  while read -r said && [[ $said != *"listening on"* ]]; do :; done < <(
    trap '' PIPE
    PATH=$SYSTEM_PATH exec socat -d -d "TCP-LISTEN:$port,bind=127.0.0.1,fork,backlog=128" \
      "EXEC:bash ${0%/*}/relay.sh $proxy,nofork" 2>&1 >/dev/null 3<&- 4<&-
  )
fi
unset SYSTEM_PATH

set -m
"$@" >&5 2>&5 4<&- 5>&- &
driver=$!
set +m
{
  while read -r -n 1 -u 4; do kill -INT -- -$driver; done
  if [[ $mode == confined ]]; then kill -KILL -1; fi
  kill -KILL -- -$driver -$$
} &
wait $driver
printf '%s{"type":"exit","code":%d}\n' "$mark" $? >&5
echo ended >&4
wait $!
