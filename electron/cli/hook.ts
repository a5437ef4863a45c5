// What a connected agent runs at the start and end of each session and turn. It never fails, and never takes long.
import { homedir } from 'node:os';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../common/errors';
import { log } from '../common/log';
import { AS_NODE, ownProgram } from '../common/own-command';
import { startDetached } from '../common/programs';
import { untilSettledOr } from '../common/timing';
import { finishTurn, hearEvent, recordTurn, type WorktreeEvent } from '../engine/turn';
import type * as Commands from './index';
import { handleSignals } from './signals';

/** From the start of the process. Codex allows a hook at most 3 s at the end of a session. */
const DEFAULT_TIMEOUT_MS = 2500;
/** To word the notice from what is known by then. */
const RESERVE_MS = 200;
/** Shares of that time: for dependencies and build output, for the user's own files, and for the whole checkpoint. */
const DEADLINES = { bulk: 0.4, own: 0.6, all: 0.85 };
/** A session's start must leave time for its notice. */
const SHARE_AT_START = 0.5;
const FINISH = '--finish';

/** The agent waits for us, and not for that process. */
function finishDetached(agent: string, turn: WorktreeEvent): void {
  const { words, isPackage } = ownProgram();
  const env = { ...process.env, [AS_NODE]: isPackage ? '1' : undefined };
  const [program = '', ...args] = [...words, 'hook', agent, FINISH, JSON.stringify(turn)];
  startDetached(program, args, homedir(), { windowsHide: true, env })
    .on('error', (error) => log(`The checkpoint of ${turn.root} was not finished: ${causeOf(error)}`))
    .unref();
}

async function answerEvent(
  loadCommands: () => typeof Commands,
  agent: string,
  timeoutMs: number,
): Promise<object | null> {
  const input = await text(process.stdin);
  const { wantsNotice, turns, noting } = hearEvent(agent, input);
  const by = (share: number): number => timeoutMs * share * (wantsNotice ? SHARE_AT_START : 1);
  const deadlines = { bulk: by(DEADLINES.bulk), own: by(DEADLINES.own), all: by(DEADLINES.all) };
  // A start needs the whole engine anyway, and each bundle would load SQLite and warm up git's readers by itself.
  const commands = wantsNotice ? loadCommands() : null;
  const record = commands?.recordTurn ?? recordTurn;
  const keep = async (turn: WorktreeEvent): Promise<void> => {
    // Also where the time runs out, or the agent ends us.
    const finish = (): void => finishDetached(agent, turn);
    process.once('exit', finish);
    if (!(await record(turn, deadlines))) process.off('exit', finish);
  };
  await Promise.all(turns.map(keep));
  if (!commands) return noting.then(() => null);

  const engine = commands.createEngine();
  const reply = await engine.call('agents.start', {
    agent,
    input,
    waitMs: timeoutMs - performance.now() - RESERVE_MS,
  });

  for (const notice of await engine.call('notices.list', undefined)) log(`The hook for ${agent}: ${notice}`);
  await untilSettledOr(timeoutMs - performance.now() - RESERVE_MS, noting);
  return reply;
}

/** Only a start prints anything, so a turn need not open the streams. */
async function print(reply: object): Promise<void> {
  const { printJson, exitOnceWritten } = await import('./output');
  printJson(reply);
  await exitOnceWritten();
}

/** Takes the words after `hook`. A later version may have connected the agent, so unknown ones are passed over. */
export async function hook(
  [agent = 'an agent', option, value = '']: string[],
  loadCommands: () => typeof Commands,
): Promise<void> {
  handleSignals();
  // To an agent, another exit code means an error, or even an order to stop.
  process.on('exit', () => (process.exitCode = 0));
  const timeoutMs = Number(process.env.HANDOFF_DESK_HOOK_TIMEOUT_MS) || DEFAULT_TIMEOUT_MS;
  const giveUp = async (): Promise<never> => {
    await sleep(Math.max(timeoutMs - performance.now(), RESERVE_MS));
    throw new Error(`it took more than ${timeoutMs} ms`);
  };
  try {
    if (option === FINISH) await finishTurn(JSON.parse(value) as WorktreeEvent);
    const reply =
      option !== FINISH && (await Promise.race([answerEvent(loadCommands, agent, timeoutMs), giveUp()]));
    if (reply) await print(reply);
  } catch (error) {
    log(`The hook for ${agent} gave up: ${causeOf(error)}`);
  }
  process.exit();
}
