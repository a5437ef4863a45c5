// Starts an agent in a terminal, and says that it has started only on the script's own word.
import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DeskError } from '../../../../shared/api/errors';
import { dataFolder } from '../../../common/paths';
import { findProgram, startDetached } from '../../../common/programs';
import { statOf } from '../../base/files';
import { makeOwnFolder, NotSavedError } from '../../base/store/write';
import { programOf, type Adapter } from '../common/adapter';
import { agentArguments, type Launch } from './command';
import { loginShell, usersPath } from './login-path';
import { launchedProcess, launchesFolder, launchFolders, noteHeader, notePath, readNote } from './notes';
import { posixScript, powerShellScript } from './scripts';
import { findTerminal, type Terminal } from './terminal';

/** A prompt, a session to resume in the account with these variables, or nothing. */
export type Assignment =
  | { prompt: string; handoffPath: string | null }
  | { sessionId: string; variables: Launch['variables'] }
  | null;

export interface Starter {
  agent: Adapter;
  program: string;
  terminal: Terminal;
}

const IS_WINDOWS = process.platform === 'win32';
/** Well under what the system allows for a command line, or for one argument. */
const MAX_PROMPT_CHARS = IS_WINDOWS ? 6000 : 30_000;
/** For the terminal to open and the login shell to load. */
const START_WAIT_MS = 20_000;
/** A terminal or an agent that fails within this has not started. */
const PROBATION_MS = 2000;
const POLL_MS = 40;
/** A younger launch may still be under way. */
const KEEP_MS = 60_000;

/** Fails before anything is written or started, if the agent or the terminal is missing. */
export async function findStarter(agent: Adapter, chosenTerminal: string): Promise<Starter> {
  const searchPath = await usersPath();
  const program = findProgram(programOf(agent), searchPath);
  if (!program) throw new DeskError('desktop', `${programOf(agent)} is not on your shell's PATH.`);
  return { agent, program, terminal: findTerminal(chosenTerminal, searchPath) };
}

const remove = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true }).catch(() => undefined);

export async function removeEndedLaunches(): Promise<void> {
  for (const folder of launchFolders())
    if (Date.now() - (statOf(folder)?.mtimeMs ?? 0) > KEEP_MS && !launchedProcess(folder))
      await remove(folder);
}

async function argumentsOf(agent: Adapter, folder: string, task: Assignment, own: string): Promise<string[]> {
  if (!task) return [];
  if ('sessionId' in task) return agent.resumeArguments(task.sessionId);
  if (task.prompt.length <= MAX_PROMPT_CHARS)
    return agentArguments(agent, task.prompt, folder, task.handoffPath);
  const file = join(own, 'prompt.md');
  await writeFile(file, task.prompt, { mode: 0o600 });
  return agentArguments(agent, `My request is in ${file}. Read it completely and follow it.`, folder, file);
}

/** Gives the script's path. */
async function writeScript(
  { agent, program }: Starter,
  folder: string,
  task: Assignment,
  own: string,
): Promise<string> {
  const paths = { script: join(own, IS_WINDOWS ? 'start.ps1' : 'start.command'), note: notePath(own) };
  try {
    await makeOwnFolder(own);
    const { sessionId, variables } = task && 'sessionId' in task ? task : {};
    const launch = { folder, program, variables, args: await argumentsOf(agent, folder, task, own) };
    const text = IS_WINDOWS
      ? powerShellScript(launch, paths)
      : posixScript(launch, paths, { shell: loginShell(), ownPath: process.env.PATH ?? '' });
    await writeFile(paths.note, noteHeader(agent.id, folder, sessionId), { mode: 0o600 });
    await writeFile(paths.script, text, { mode: 0o700 });
    return paths.script;
  } catch (error) {
    throw new NotSavedError(paths.script, error);
  }
}

/** Gives the reason if it did not start. Many terminals hand over to a server and exit, so a clean exit says nothing. */
async function run(
  { agent, terminal }: Starter,
  script: string,
  own: string,
  waitMs: number,
): Promise<string | null> {
  const otherwise = 'Name another terminal in Settings, or use Copy as command.';
  let hasFailed = false;
  // Not in the repo, where Windows would look first for powershell.exe.
  startDetached(terminal.program, terminal.argumentsFor(script), dataFolder())
    .on('error', () => (hasFailed = true))
    .on('exit', (code) => (hasFailed = code !== 0))
    .unref();
  const giveUpAt = performance.now() + waitMs;
  let provenAt: number | null = null;
  while (performance.now() < (provenAt ?? giveUpAt)) {
    await sleep(POLL_MS);
    const note = readNote(own);
    if (note?.exitCode)
      return `${agent.label} exited immediately, with code ${note.exitCode}. Its terminal may say why.`;
    if (hasFailed) return `${terminal.name} would not start. ${otherwise}`;
    if (note) provenAt ??= performance.now() + PROBATION_MS;
  }
  return provenAt
    ? null
    : `Nothing started in ${terminal.name} within ${waitMs / 1000} s. Your shell's profile may be waiting for you, or may start another shell. ${otherwise}`;
}

export async function startAgent(
  starter: Starter,
  folder: string,
  task: Assignment,
  waitMs = START_WAIT_MS,
): Promise<void> {
  await removeEndedLaunches();
  const own = join(launchesFolder(), randomUUID());
  try {
    const failure = await run(starter, await writeScript(starter, folder, task, own), own, waitMs);
    if (failure) throw new DeskError('desktop', failure);
  } catch (error) {
    // Without its script, a terminal that comes late starts nothing.
    await remove(own);
    throw error;
  }
}
