// What a connected agent runs at the start and end of each session and turn. It never fails, and never takes long.
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../../shared/api/engine';
import { causeOf } from '../common/errors';
import { log } from '../common/log';
import { exitOnceWritten, printJson } from './output';

/** From the start of the process. Codex allows a hook at most 3 s at the end of a session. */
const DEFAULT_TIMEOUT_MS = 2500;
/** To word the notice from what is known by then. */
const RESERVE_MS = 200;

async function answerEvent(engine: Engine, agent: string, msLeft: () => number): Promise<void> {
  const input = await text(process.stdin);
  const reply = await engine.call('agents.hook', { agent, input, waitMs: msLeft() - RESERVE_MS });
  if (reply) printJson(reply);
}

export async function hook(startEngine: () => Engine, agent: string): Promise<void> {
  // To an agent, another exit code means an error, or even an order to stop.
  process.on('exit', () => (process.exitCode = 0));
  const timeoutMs = Number(process.env.HANDOFF_DESK_HOOK_TIMEOUT_MS) || DEFAULT_TIMEOUT_MS;
  const msLeft = (): number => timeoutMs - performance.now();
  const giveUp = async (): Promise<never> => {
    await sleep(msLeft());
    throw new Error(`it took more than ${timeoutMs} ms`);
  };
  try {
    const engine = startEngine();
    await Promise.race([answerEvent(engine, agent, msLeft), giveUp()]);
    for (const notice of await engine.call('notices.list', undefined))
      log(`The hook for ${agent}: ${notice}`);
  } catch (error) {
    log(`The hook for ${agent} gave up: ${causeOf(error)}`);
  }
  await exitOnceWritten();
}
