// Changes to the settings, each of which Undo can take back.
import type { Agent } from '../../shared/agents';
import type { Preferences } from '../../shared/settings';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { makeQueue } from '../state/in-turn';
import { attemptChange } from '../state/undo';

export const showSettings = (): Promise<unknown> =>
  Promise.all([keys.settings, keys.status, keys.repos].map(refetch));

/** One at a time, so that each is all that lies between its two states. */
const enqueue = makeQueue();

/** For any call that changes places, sources, trust or where a repo is. */
export function changeSettings<T>(what: string, run: () => Promise<T>): Promise<T> {
  const work = enqueue(async () => {
    // The engine takes calls in order. Waiting for the first would lose a change that is made as the window closes.
    const [from, result] = await Promise.all([call('settings.note'), run()]);
    return { from, result, to: await call('settings.note') };
  });
  attemptChange(work, {
    what,
    isChange: ({ from, to }) => from !== to,
    undo: ({ from, to }) => call('settings.revert', { from, to }).then(showSettings),
  });
  return work.then(({ result }) => result);
}

export function setPreference<Name extends keyof Preferences>(
  name: Name,
  { from, to, label }: { from: Preferences[Name]; to: Preferences[Name]; label: string },
): Promise<unknown> {
  const set = (value: Preferences[Name]): Promise<unknown> =>
    call('settings.setPreferences', { [name]: value }).then(() =>
      // Prompts are worded for it.
      Promise.all([showSettings(), name === 'agent' && refetch(keys.handoffs)]),
    );
  const work = set(to);
  attemptChange(work, {
    what: `changing “${label}”`,
    isChange: () => from !== to,
    undo: () => set(from),
  });
  return work;
}

export const trust = (repo: string): Promise<unknown> =>
  changeSettings('trusting the repo', () => call('places.trust', { repo }));

export const forgetLocation = (id: string): Promise<unknown> =>
  changeSettings('forgetting where the repo is', () => call('places.forgetChoice', { id }));

/** `message` gets what the user still has to do, agent by agent. */
export function connect(
  agents: Agent[],
  isConnected: boolean,
  message?: (notes: string[]) => string,
): Promise<unknown> {
  const set = async (to: boolean): Promise<string[]> => {
    const notes: string[] = [];
    for (const { id } of agents) {
      const { note } = await call('agents.connect', { agent: id, isConnected: to }).finally(showSettings);
      if (note) notes.push(note);
    }
    return notes;
  };
  const work = set(isConnected);
  const what = `${isConnected ? 'connecting' : 'disconnecting'} ${agents.map(({ label }) => label).join(', ')}`;
  attemptChange(work, { what, message, undo: () => set(!isConnected) });
  return work;
}
