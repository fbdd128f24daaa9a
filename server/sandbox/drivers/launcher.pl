# Starts boxes for the server, which would stall for as long as forking its own memory takes.
# A request is a line of lengths, then the fields: id, folder, number of variables, the variables, the command.
# A box that cannot be started is answered with a line of its id and the reason.
use strict;
use Socket;

my ($runtime) = @ARGV;
$SIG{CHLD} = 'IGNORE';
# Whatever the server inherited from its own parent must not reach a task.
opendir(my $descriptors, '/dev/fd');
my @inherited = grep { $_ > 2 } readdir $descriptors;
closedir $descriptors;
for (@inherited) { if (open(my $stray, '<&=', $_)) { close $stray } }
# The lock tells cleaners of old temporary files to keep out.
open(my $lock, '<', $runtime) or die "$runtime: $!\n";
flock($lock, 1);

sub call_server {
  my ($line, $id) = @_;
  my $socket;
  unless (socket($socket, AF_UNIX, SOCK_STREAM, 0) && connect($socket, pack_sockaddr_un("$runtime/boxes.sock"))) {
    syswrite(STDOUT, "$id $!\n");
    exit 1;
  }
  syswrite($socket, "$line$id");
  return $socket;
}

while (my $lengths = <STDIN>) {
  my ($id, $folder, $count, @rest) = map { read(STDIN, my $field, $_); $field } split ' ', $lengths;
  my $pid = fork;
  syswrite(STDOUT, "$id $!\n") unless defined $pid;
  next if $pid // 1;

  $SIG{CHLD} = 'DEFAULT';
  %ENV = map { split /=/, $_, 2 } splice(@rest, 0, $count);
  # When memory runs out, the kernel should end a task and not the server.
  if (open(my $score, '>', '/proc/self/oom_score_adj')) { syswrite($score, 1000) }
  my ($status, $io) = (call_server('s', $id), call_server('i', $id));
  close $lock;
  close STDIN;
  $^F = 3;
  open(STDIN, '<&', $status);
  open(STDOUT, '>&', $io);
  open(STDERR, '>&', $io);
  open(my $info, '>&', $status);    # descriptor 3, for bubblewrap's --info-fd
  chdir $folder and exec { $rest[0] } @rest;
  die "$rest[0] could not start: $!\n";
}

# The server is gone. Leaving ends the boxes, and a child clears up after them.
exit if fork || !-e $runtime;
sleep 1;
system 'chmod', '-R', 'u+rwX', $runtime if $<;
exec 'rm', '-rf', $runtime;
