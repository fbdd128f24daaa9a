import { Command, Option } from 'commander';
import { Refusal } from '@/lib/errors';
import { version } from '@/package.json';
import type { LedgerCommand } from './ledger';

/** A command gives its exit code. Each loads its own code, so that none waits for the others'. */
function exitWith<Args extends unknown[]>(
  command: (...args: Args) => Promise<number>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      process.exitCode = await command(...args);
    } catch (error) {
      console.error(error instanceof Refusal ? error.message : error);
      process.exit(error instanceof Refusal ? 2 : 1);
    }
  };
}

const paramOption = new Option('--param <name=value>', 'set a parameter; give it once for each').argParser(
  (pair, earlier?: string[]) => [...(earlier ?? []), pair],
);

const program = new Command('damogran')
  .description('A workbook whose Markdown pages run code.')
  .version(version)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

program
  .command('serve')
  .description('start the server')
  .option('--dev', 'reload the web interface when its source changes')
  .action(exitWith(async (options) => (await import('./serve')).serve(options)));

program
  .command('run <file>')
  .description('run a compose document or a page, with no server and no account')
  .option('--until <block>', "stop after this one of a page's compose blocks, counted from 1")
  .addOption(paramOption)
  .option('--write', 'store $output: in the file')
  .option('--json', 'print only the result')
  .option('--root <folder>', 'where vance: documents are; by default the current folder')
  .action(exitWith(async (file, options) => (await import('./run')).runFile(file, options)));

program
  .command('verify <page>')
  .description('run a page under a record of what was checked; exits with 0 only if it is verified')
  .option('--check', 'run nothing, and say whether the last verified run still holds')
  .addOption(new Option('--resume', 'continue the last verified run from its open phase').conflicts('check'))
  .addOption(paramOption)
  .option('--json', 'print only the verdict')
  .option('--root <folder>', 'where vance: documents are; by default the current folder')
  .action(exitWith(async (page, options) => (await import('./verify')).verifyPage(page, options)));

program
  .command('import <file>')
  .description('make a runnable page of a Jupyter notebook, or of Markdown with plain code fences')
  .requiredOption('-o, --output <page>', 'the page to write')
  .action(exitWith(async (file, options) => (await import('./import')).importCommand(file, options)));

program
  .command('export <page>')
  .description('write a page with its stored outputs as one HTML file, or as a Jupyter notebook')
  .addOption(
    new Option('--format <format>', 'what to write').choices(['html', 'ipynb']).makeOptionMandatory(),
  )
  .requiredOption('-o, --output <file>', 'the file to write')
  .option('--no-code', 'leave the code out of the HTML')
  .option('--root <folder>', 'where vance: documents are; by default the current folder')
  .action(exitWith(async (page, options) => (await import('./export')).exportCommand(page, options)));

program
  .command('user')
  .description('manage accounts')
  .command('add <email>')
  .description('create an account with a personal project and an API token')
  .option('--admin', 'let it manage accounts and settings')
  .option('--password <password>', 'otherwise one is made up and printed')
  .option('--json', 'print only {userId, projectId, token}')
  .action(exitWith(async (email, options) => (await import('./user')).userAdd(email, options)));

program
  .command('doctor')
  .description('report what is installed, and how to get the rest')
  .action(exitWith(async () => (await import('./doctor')).doctor()));

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

program
  .command('connect <url>')
  .description('offer this machine as a target; the API token comes from DAMOGRAN_TOKEN')
  .requiredOption('--dir <folder>', 'where commands start, and the only place that transfers reach')
  .option('--daemon <name>', 'serve a project under this name, instead of your own runs')
  .option('--project <project>', "the daemon's project, by id or name; by default the first that you own")
  .option('--allow <pattern>', 'run matching commands without asking; may be repeated', repeated)
  .option('--allow-env <pattern>', 'let allowed commands set matching variables; may be repeated', repeated)
  .option('--permissions <file>', 'more rules; by default permissions.yaml in the configuration folder')
  .action(exitWith(async (url, options) => (await import('./connect')).connect(url, options)));

program
  .command('worker')
  .description('take runs from the PostgreSQL queue')
  .option('--concurrency <runs>', 'how many at a time; by default one for each core, and at least 4')
  .option('--server <url>', "the web server's address from here; by default its DAMOGRAN_URL")
  .action(exitWith(async (options) => (await import('./worker')).worker(options)));

const ledger = program
  .command('ledger')
  .description('record what was checked in a folder, and on which files');
const ledgerCommand = (name: LedgerCommand, description: string): Command =>
  ledger
    .command(name)
    .description(description)
    .requiredOption('--project <folder>', 'the folder that the run is about')
    .option('--out <folder>', 'where records are kept, inside the project (default: .daodan)')
    .action(exitWith(async (options) => (await import('./ledger')).ledger(name, options)));
const runId = ['--run-id <id>', 'the run'] as const;
ledgerCommand('init', 'start a run')
  .requiredOption('--payload <file>', 'JSON: operation, objective, scope, authorizations, budget')
  .option('--run-id <id>', 'otherwise one is made up');
ledgerCommand('show', "print a run's record").requiredOption(...runId);
ledgerCommand('update', 'merge a patch into a record')
  .requiredOption(...runId)
  .requiredOption('--expected-revision <n>', 'the revision that the patch was written for')
  .requiredOption('--payload <file>', 'JSON: the patch');
ledgerCommand('validate', 'check a record')
  .requiredOption(...runId)
  .option('--current', 'also check that the project has not changed since')
  .option('--result <file>', 'also check this result against the record');
ledgerCommand('resume', 'confirm that a run can go on, and list what is open')
  .requiredOption(...runId)
  .requiredOption('--payload <file>', 'JSON: authorizations, and optionally scope');
ledgerCommand('snapshot', 'print the candidate that a gate is bound to').requiredOption(
  '--payload <file>',
  'JSON: scope',
);

program
  .command('backup <file>')
  .description('save all but the workspaces, also while the server runs')
  .action(exitWith(async (file) => (await import('./backup')).backupCommand(file)));

program
  .command('restore <file>')
  .description('fill an empty instance from a backup, on SQLite or PostgreSQL')
  .action(exitWith(async (file) => (await import('./backup')).restoreCommand(file)));

await program.parseAsync();
