import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command, CommanderError, Option } from 'commander';
import { description, version } from '../../package.json';
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { causeOf } from '../common/errors';
import { typedPath } from '../common/system/path-forms';
import { AGENT_NAMES, createEngine } from '../engine';
import { connect, type ConnectOptions } from './connect';
import { openWindow } from './open-window';
import { print, warn } from './output';
import { check, diff, fingerprint, history, list, prompt, status } from './read-commands';
import { hasDisplay } from './runtime';
import { interruptionCode } from './signals';
import { exportTask, importTask, restore, type DestinationOptions } from './transfer-commands';
import { accept, add, answer, create, dismiss, done, hide, rescue, type NewOptions } from './write-commands';

async function withEngine(command: (engine: Engine) => Promise<number>): Promise<number> {
  const engine = createEngine();
  try {
    await engine.call('restore.clearUp', undefined);
    await engine.call('agents.follow', { adopts: false });
    return await command(engine);
  } finally {
    for (const notice of await engine.call('notices.list', undefined)) warn(notice);
  }
}

interface OpenOptions {
  remoteDebuggingPort?: string;
}

async function open(files: string[], { remoteDebuggingPort }: OpenOptions): Promise<number> {
  const unknown = files.find((file) => !lstatSync(typedPath(file), { throwIfNoEntry: false }));
  if (unknown !== undefined)
    throw new DeskError('bad-input', `${unknown} is neither a command nor a file. See --help.`);
  if (hasDisplay()) {
    const switches = remoteDebuggingPort ? [`--remote-debugging-port=${remoteDebuggingPort}`] : [];
    return openWindow(dirname(__dirname), [...switches, ...files.map(typedPath)]);
  }
  warn('There is no display for the window, so here is the list.\n');
  return withEngine((engine) => list(engine, {}));
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  return error instanceof DeskError && (error.code === 'not-found' || error.code === 'nothing-to-give')
    ? 1
    : 2;
}

const collect = (value: string, values: string[] = []): string[] => [...values, value];

const ANY_AGENT = `${AGENT_NAMES.slice(0, -1).join(', ')} or ${AGENT_NAMES.at(-1)}`;

const withDestination = (command: Command): Command =>
  command
    .requiredOption('--to <dir>', 'make the worktree in this new or empty folder')
    .option('--at-tip', 'if a parked branch has moved since the handoff, start at its tip')
    .option('--agent <name>', `then start ${ANY_AGENT} there`)
    .option('--dry-run', 'only show what would be made');

/** `end` is told the exit code. */
function commands(end: (code: number) => void): Command {
  const run = (command: (engine: Engine) => Promise<number>): Promise<void> => withEngine(command).then(end);
  const program = new Command('handoff-desk')
    .description(`${description}.\nWith no command, opens the window.`)
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => print(text.trimEnd()), writeErr: (text) => warn(text.trimEnd()) })
    .enablePositionalOptions()
    .helpCommand(true)
    .argument('[file...]', 'handoffs, repos, folders or exported tasks to open in the window')
    .option('--remote-debugging-port <port>', "let Chromium's developer tools attach to the window")
    .action((files: string[], options: OpenOptions) => open(files, options).then(end));

  program
    .command('list')
    .description('list open tasks by repo, and whether each has drifted')
    .option('--all', 'include done and superseded tasks')
    .option('--repo <dir>', 'only the repo that contains this folder')
    .option(
      '--left-behind',
      'list idle worktrees with uncommitted or unpushed work and no handoff; with --all, hidden ones too',
    )
    .option('--json', 'print JSON')
    .action((options: Parameters<typeof list>[1]) => run((engine) => list(engine, options)));

  program
    .command('status [file|id|dir]')
    .description("summarize this worktree's open tasks; prints nothing if it has none")
    .option('--json', 'print JSON')
    .action((target: string | undefined, options: { json?: boolean }) =>
      run((engine) => status(engine, target ?? '.', options)),
    );

  program
    .command('check <file|id>')
    .description('check a handoff for problems and drift, and take a checkpoint')
    .option('--json', 'print JSON')
    .action((target: string, options: { json?: boolean }) => run((engine) => check(engine, target, options)));

  program
    .command('prompt [file|id|dir]')
    .description('print the resume prompt; a folder means its newest open task')
    .option('--agent <name>', `write the prompt for ${ANY_AGENT}`)
    .action((target: string | undefined, options: { agent?: string }) =>
      run((engine) => prompt(engine, target ?? '.', options)),
    );

  program
    .command('done [file|id|dir]')
    .description('mark a task done; a folder means its only open task')
    .action((target: string | undefined) => run((engine) => done(engine, target ?? '.', true)));

  program
    .command('reopen [file|id|dir]')
    .description('reopen a done task; a folder means its only done task')
    .action((target: string | undefined) => run((engine) => done(engine, target ?? '.', false)));

  program
    .command('answer <file|id|dir> <n> <text...>')
    .description('save your answer to question n, to go into the prompt; "" removes it')
    // An answer may well start with a dash.
    .passThroughOptions()
    .action((target: string, number: string, words: string[]) =>
      run((engine) => answer(engine, target, number, (words[0] === '--' ? words.slice(1) : words).join(' '))),
    );

  program
    .command('fingerprint <dir>')
    .description("print mstack's Tree fingerprint, a hash of the uncommitted changes")
    .action((folder: string) => run((engine) => fingerprint(engine, folder)));

  program
    .command('history [file|id|dir]')
    .description("list a task's handoff revisions and checkpoints, or this worktree's checkpoints")
    .option('--json', 'print JSON')
    .action((target: string | undefined, options: { json?: boolean }) =>
      run((engine) => history(engine, target ?? '.', options)),
    );
  program
    .command('diff <file|id>')
    .description('show what has changed since a handoff or a checkpoint, as a patch')
    .action((target: string) => run((engine) => diff(engine, target)));

  program
    .command('rescue <file|id>')
    .description('copy out lost work, or the uncommitted files of a handoff or a checkpoint')
    .addOption(new Option('--to <dir>', 'write the files into this new or empty folder').conflicts('patch'))
    .option('--patch <file>', 'write a patch for git apply to this new file')
    .action((target: string, options: Parameters<typeof rescue>[2]) =>
      run((engine) => rescue(engine, target, options)),
    );

  withDestination(program.command('restore <file|id>'))
    .description('restore a task in a new worktree, as it was at its handoff or at a checkpoint')
    .action((target: string, options: DestinationOptions) =>
      run((engine) => restore(engine, target, options)),
    );

  program
    .command('export <file|id>')
    .description('put the handoff, its unpushed commits and its uncommitted files into one file')
    .option('--to <file>', 'write to this new file, usually named *.handoff-task')
    .option('--later-work', 'export the work as it is now, not as the handoff left it')
    .option('--dry-run', 'only show what would be exported')
    .action((target: string, options: Parameters<typeof exportTask>[2]) =>
      run((engine) => exportTask(engine, target, options)),
    );

  withDestination(program.command('import <file>'))
    .description('restore an exported task in a new worktree of its clone')
    .option('--repo <dir>', 'the clone to import into, if none or several are found')
    .option('--older', 'import it even if the task has newer work here')
    .action((file: string, options: Parameters<typeof importTask>[2]) =>
      run((engine) => importTask(engine, file, options)),
    );

  program
    .command('accept <file|id>')
    .description('accept the repo as it is, for a task that needs a decision')
    .option('--undo', 'go back to comparing with what the handoff recorded')
    .action((target: string, options: { undo?: boolean }) =>
      run((engine) => accept(engine, target, options)),
    );
  program
    .command('dismiss <file|id>')
    .description('dismiss a loss of uncommitted work that you discarded on purpose')
    .option('--undo', 'list it as lost again')
    .action((target: string, options: { undo?: boolean }) =>
      run((engine) => dismiss(engine, target, options)),
    );

  program
    .command('hide <file|id|dir>')
    .description('hide a handoff file from the list')
    .option('--left-behind', 'hide this worktree from list --left-behind until it has new work')
    .option('--undo', 'list it again')
    .action((target: string, options: Parameters<typeof hide>[2]) =>
      run((engine) => hide(engine, target, options)),
    );

  program
    .command('add <path>')
    .description('add a repo, a folder of repos or a handoff file to the list')
    .option('--trust', "let git run the programs that this repo's own config names")
    .addOption(
      new Option(
        '--glob',
        'treat the path as a glob to look for in every repo, such as "notes/*.md"',
      ).conflicts('trust'),
    )
    .action((path: string, options: Parameters<typeof add>[2]) =>
      run((engine) => add(engine, path, options)),
    );

  program
    .command('new [dir]')
    .description('write an mstack handoff for a repo, and print its path')
    .option(
      '--from <file|id|dir>',
      'continue this handoff or session; options that you omit are taken from it',
    )
    .option('--goal-and-state', "with --from a session, leave out the agent's own summary and last reply")
    .option('--title <text>', "the task's title")
    .option('--next <step>', 'the next step')
    .option('--goal <text>', 'what the work is for')
    .option('--gate <command>', 'a command that must pass, such as npm test (repeatable)', collect)
    .option('--decision <text>', 'something that you decided (repeatable)', collect)
    .option('--gotcha <text>', 'something to beware of (repeatable)', collect)
    .option('--force', "write it even if mstack's checker would fail it")
    .action((folder: string | undefined, options: NewOptions) =>
      run((engine) => create(engine, folder, options)),
    );

  program
    .command('connect [agent]')
    .description(`add our hooks to ${ANY_AGENT}; with no agent, list which are connected`)
    .option('--remove', 'remove the hooks')
    .option('--dry-run', 'only show what would change')
    .action((agent: string | undefined, options: ConnectOptions) =>
      run((engine) => connect(engine, agent, options)),
    );

  // Only for the help: start.ts runs it.
  program.command('hook [agent]').description('run by a connected agent; reads its event from stdin');

  return program;
}

/** Takes the words after the program's name, and gives the exit code. */
export async function runCommand(words: string[]): Promise<number> {
  let exitCode = 0;
  try {
    await commands((code) => (exitCode = code)).parseAsync(words, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) warn(`handoff-desk: ${causeOf(error)}`);
    return interruptionCode() ?? exitCodeOf(error);
  }
}
