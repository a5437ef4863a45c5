import { isDeepStrictEqual } from 'node:util';
import { DeskError } from '../../../shared/api/errors';
import type { Settings } from '../base/store/settings';

/** The settings as they were around each change in the window, for Undo. The page knows them only by number. */
export class PastSettings {
  private readonly states: Settings[] = [];

  /** The same settings twice in a row get one number. */
  note(settings: Settings): number {
    if (!isDeepStrictEqual(settings, this.states.at(-1))) this.states.push(settings);
    return this.states.length - 1;
  }

  /** `current` without the change from one state to the other. */
  revert(current: Settings, from: number, to: number): Settings {
    const [before, after] = [this.states[from], this.states[to]];
    if (!before || !after) throw new DeskError('not-found', 'The earlier settings are no longer known.');
    const changed = (Object.keys(before) as (keyof Settings)[]).filter(
      (key) => !isDeepStrictEqual(before[key], after[key]),
    );
    if (changed.some((key) => !isDeepStrictEqual(current[key], after[key])))
      throw new DeskError('bad-input', 'That setting has been changed again outside the window.');
    return { ...current, ...Object.fromEntries(changed.map((key) => [key, before[key]])) };
  }
}
