# Carries one connection from inside a box to the server's proxy. Loaded by init.pl when first needed.
use strict;
use Socket;

sub relay {
  my ($client, $proxy, $log) = @_;
  sysread($client, my $request, 65536) or return;
  my $far;

  # A server that the task started on its own loopback is no business of the proxy.
  my ($port) = $request =~ m{^\w+ (?:http://)?(?:localhost|127\.0\.0\.1):(\d+)};
  if ($port && socket($far, AF_INET, SOCK_STREAM, 0) && connect($far, pack_sockaddr_in($port, INADDR_LOOPBACK))) {
    if ($request =~ /^CONNECT /) {
      send_all($client, "HTTP/1.1 200 OK\r\n\r\n");
    } else {
      send_all($far, $request =~ s{ http://[^/ ]+/?(.*\n)}{ /$1Connection: close\r\n}r);
    }
  } else {
    socket($far, AF_UNIX, SOCK_STREAM, 0) and connect($far, pack_sockaddr_un($proxy)) or return;
    send_all($far, $request);
  }

  my @open = ($client, $far);
  while (1) {
    for my $from (readable(undef, @open)) {
      if (sysread($from, my $bytes, 262144)) {
        # Most programs hide why a proxy said no.
        syswrite($log, "$1\n") if $from == $far && $bytes =~ m{^HTTP/1\.1 403 (Damogran [^\r]+)};
        send_all($from == $far ? $client : $far, $bytes) or return;
      } else {
        return if $from == $far;
        shutdown($far, 1);
        @open = ($far);
      }
    }
  }
}

1;
