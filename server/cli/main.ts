import { Command } from 'commander';
import { Refusal } from '@/lib/errors';
import { version } from '@/package.json';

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
  .command('user')
  .description('manage accounts')
  .command('add <email>')
  .description('create an account with a personal project and an API token')
  .option('--admin', 'let it manage accounts and settings')
  .option('--password <password>', 'otherwise one is made up and printed')
  .option('--json', 'print only {userId, projectId, token}')
  .action(exitWith(async (email, options) => (await import('./user')).userAdd(email, options)));

await program.parseAsync();
