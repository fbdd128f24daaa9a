# The first process of a box. It gives the driver a real pipe to print to, relays the network and reaps orphans.
# Standard input is the line to the server: a byte on it interrupts, its end kills, and it takes the exit code.
# Standard output is a socket, which the driver reads its requests from as descriptor 3.
use strict;
use Socket;

my ($proxy, $port, @driver) = @ARGV;
if (open(my $stray, '<&=', 3)) { close $stray }
$^F = 3;
open(my $requests, '<&', \*STDOUT);
$^F = 2;
open(my $status, '>&', \*STDIN);
pipe(my $output, my $printed);
pipe(my $reaped, my $wake);

my $listener;
if ($proxy) {
  socket($listener, AF_INET, SOCK_STREAM, 0);
  bind($listener, pack_sockaddr_in($port, INADDR_LOOPBACK)) and listen($listener, 128) or die "relay: $!\n";
}

my ($child, $code);
$SIG{CHLD} = sub { syswrite($wake, 1) };
$child = fork // die "The task could not start: $!\n";
if (!$child) {
  setpgrp;
  open(STDIN, '<', '/dev/null');
  open(STDOUT, '>&', $printed);
  open(STDERR, '>&', $printed);
  exec { $driver[0] } @driver;
  print STDERR "$driver[0] could not start: $!\n";
  exit 127;
}
setpgrp($child, $child);
$SIG{PIPE} = 'IGNORE';
my $everyone = $$ == 1 ? -1 : -$child;

sub readable {
  my ($seconds, @handles) = @_;
  my $bits = '';
  vec($bits, fileno $_, 1) = 1 for @handles;
  return select($bits, undef, undef, $seconds) > 0 ? grep { vec($bits, fileno $_, 1) } @handles : ();
}

sub send_all {
  my ($to, $bytes) = @_;
  while (length $bytes) {
    my $sent = syswrite($to, $bytes);
    next if !defined $sent && $! == 4;    # EINTR
    substr($bytes, 0, $sent // return 0) = '';
  }
  return 1;
}

sub copy_output { my $size = sysread($output, my $bytes, 65536); send_all(\*STDOUT, $bytes); return $size }

my $reads = 0;
until (defined $code) {
  for my $handle (readable(1, \*STDIN, $output, $reaped, $listener // ())) {
    if ($handle == $output) {
      # Waking for each line of a flood would slow the task and the server, so let lines gather.
      next unless copy_output() < 4096 && ++$reads > 100;
      readable(0.001);
      $reads = 0 unless readable(0, $output);
    } elsif ($handle == $reaped) {
      sysread($reaped, my $bytes, 4096);
    } elsif ($handle == \*STDIN) {
      kill sysread(STDIN, my $byte, 1) ? 'INT' : 'KILL', $everyone;
    } elsif (accept(my $client, $listener)) {
      next if fork // 1;
      require(__FILE__ =~ s/init\.pl$/relay.pl/r);
      relay($client, $proxy, $printed);
      exit;
    }
  }
  while ((my $pid = waitpid(-1, 1)) > 0) {
    $code = $? & 127 ? 128 + ($? & 127) : $? >> 8 if $pid == $child;
  }
}

$SIG{CHLD} = 'DEFAULT';
kill 'KILL', $everyone;
for (1 .. 32) { readable(0, $output) ? copy_output() : last }
shutdown(STDOUT, 1);
syswrite($status, "exit $code\n");
