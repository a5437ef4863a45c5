import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command, CommanderError, Option } from 'commander';
import { description, version } from '../../package.json';
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { causeOf } from '../common/errors';
import { typedPath } from '../common/system/path-forms';
import { createEngine } from '../engine';
import { ANY_AGENT } from './agent-names';
import { connect, type ConnectOptions } from './connect';
import { openWindow } from './open-window';
import { print, warn } from './output';
import { check, diff, fingerprint, history, list, prompt, status } from './read-commands';
import { hasDisplay } from './runtime';
import { interruptionCode } from './signals';
import {
  exportTask,
  importTask,
  restore,
  withDestination,
  type DestinationOptions,
} from './transfer-commands';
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
  warn('There is no display to open the window on, so here is the list.\n');
  return withEngine((engine) => list(engine, {}));
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  return error instanceof DeskError && (error.code === 'not-found' || error.code === 'nothing-to-give')
    ? 1
    : 2;
}

const collect = (value: string, values: string[] = []): string[] => [...values, value];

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
    .description('open handoffs per repo, with verdicts')
    .option('--all', 'also those that are done or superseded')
    .option('--repo <dir>', 'only the repo around this folder')
    .option('--left-behind', 'idle worktrees whose work has no handoff; with --all, hidden ones too')
    .option('--json', 'print JSON')
    .action((options: Parameters<typeof list>[1]) => run((engine) => list(engine, options)));

  program
    .command('status [file|id|dir]')
    .description("this worktree's open handoffs in a few lines; nothing if it has none")
    .option('--json', 'print JSON')
    .action((target: string | undefined, options: { json?: boolean }) =>
      run((engine) => status(engine, target ?? '.', options)),
    );

  program
    .command('check <file|id>')
    .description('problems and drift of one handoff; takes a checkpoint')
    .option('--json', 'print JSON')
    .action((target: string, options: { json?: boolean }) => run((engine) => check(engine, target, options)));

  program
    .command('prompt [file|id|dir]')
    .description("print the resume prompt; for a folder, its newest open handoff's")
    .option('--agent <name>', `word it for ${ANY_AGENT}`)
    .action((target: string | undefined, options: { agent?: string }) =>
      run((engine) => prompt(engine, target ?? '.', options)),
    );

  program
    .command('done [file|id|dir]')
    .description('mark a handoff done; for a folder, its only open one')
    .action((target: string | undefined) => run((engine) => done(engine, target ?? '.', true)));

  program
    .command('reopen [file|id|dir]')
    .description('open it again; for a folder, its only done one')
    .action((target: string | undefined) => run((engine) => done(engine, target ?? '.', false)));

  program
    .command('answer <file|id|dir> <n> <text...>')
    .description('keep your answer to question n, for the prompt to carry; "" takes it back')
    // An answer may well start with a dash.
    .passThroughOptions()
    .action((target: string, number: string, words: string[]) =>
      run((engine) => answer(engine, target, number, (words[0] === '--' ? words.slice(1) : words).join(' '))),
    );

  program
    .command('fingerprint <dir>')
    .description('print the Tree fingerprint')
    .action((folder: string) => run((engine) => fingerprint(engine, folder)));

  program
    .command('history [file|id|dir]')
    .description("a task's revisions and checkpoints, or this worktree's checkpoints")
    .option('--json', 'print JSON')
    .action((target: string | undefined, options: { json?: boolean }) =>
      run((engine) => history(engine, target ?? '.', options)),
    );
  program
    .command('diff <file|id>')
    .description("the patch from a handoff's or a checkpoint's state to now")
    .action((target: string) => run((engine) => diff(engine, target)));

  program
    .command('rescue <file|id>')
    .description('get lost work back, or the files of a handoff or a checkpoint')
    .addOption(new Option('--to <dir>', 'write the files into this new or empty folder').conflicts('patch'))
    .option('--patch <file>', 'save a patch for git apply as this new file')
    .action((target: string, options: Parameters<typeof rescue>[2]) =>
      run((engine) => rescue(engine, target, options)),
    );

  withDestination(program.command('restore <file|id>'))
    .description('bring a task back in a new worktree, as its handoff left it or as a checkpoint has it')
    .action((target: string, options: DestinationOptions) =>
      run((engine) => restore(engine, target, options)),
    );

  program
    .command('export <file|id>')
    .description('put the handoff, its unpushed commits and its uncommitted files into one file')
    .option('--to <file>', 'write this new file; its usual ending is .handoff-task')
    .option('--later-work', 'take the work as it is now, and not as the handoff left it')
    .option('--dry-run', 'only show what would go in')
    .action((target: string, options: Parameters<typeof exportTask>[2]) =>
      run((engine) => exportTask(engine, target, options)),
    );

  withDestination(program.command('import <file>'))
    .description('restore an exported task in a new worktree of its clone')
    .option('--repo <dir>', 'the clone, where it is not found or there are several')
    .option('--older', 'import it though the task has newer work here')
    .action((file: string, options: Parameters<typeof importTask>[2]) =>
      run((engine) => importTask(engine, file, options)),
    );

  program
    .command('accept <file|id>')
    .description('say that a repo which needs a decision is fine, so that the task goes on from there')
    .option('--undo', 'compare it with what the handoff recorded again')
    .action((target: string, options: { undo?: boolean }) =>
      run((engine) => accept(engine, target, options)),
    );
  program
    .command('dismiss <file|id>')
    .description('say that a loss of uncommitted work was meant')
    .option('--undo', 'list it as lost again')
    .action((target: string, options: { undo?: boolean }) =>
      run((engine) => dismiss(engine, target, options)),
    );

  program
    .command('hide <file|id|dir>')
    .description('leave a file out of the list for good')
    .option('--left-behind', 'take it as a worktree, and hide its work from that list until there is more')
    .option('--undo', 'list it again')
    .action((target: string, options: Parameters<typeof hide>[2]) =>
      run((engine) => hide(engine, target, options)),
    );

  program
    .command('add <path>')
    .description('remember a repo, a folder of repos or a handoff file')
    .option('--trust', "let git run the programs that this repo's own config names")
    .addOption(
      new Option('--glob', 'take it as a glob to look for in every repo, such as "notes/*.md"').conflicts(
        'trust',
      ),
    )
    .action((path: string, options: Parameters<typeof add>[2]) =>
      run((engine) => add(engine, path, options)),
    );

  program
    .command('new [dir]')
    .description('write an mstack handoff for a repo, and print its path')
    .option('--from <file|id|dir>', 'continue this handoff or session, and take from it what is not given')
    .option('--goal-and-state', "of a session, leave out the agent's own account")
    .option('--title <text>', 'what the work is')
    .option('--next <step>', 'the next step')
    .option('--goal <text>', 'what the work is for')
    .option('--gate <command>', 'a check that is due (repeatable)', collect)
    .option('--decision <text>', 'something that you decided (repeatable)', collect)
    .option('--gotcha <text>', 'something to beware of (repeatable)', collect)
    .option('--force', "write it though mstack's checker would object")
    .action((folder: string | undefined, options: NewOptions) =>
      run((engine) => create(engine, folder, options)),
    );

  program
    .command('connect [agent]')
    .description(`add our hooks to ${ANY_AGENT}; with no agent, say which have them`)
    .option('--remove', 'take them out again')
    .option('--dry-run', 'only show what would change')
    .action((agent: string | undefined, options: ConnectOptions) =>
      run((engine) => connect(engine, agent, options)),
    );

  // Only for the help: start.ts runs it.
  program.command('hook [agent]').description('what a connected agent runs; reads its event from stdin');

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
