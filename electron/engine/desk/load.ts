// A desk for one call, which loads what that is about and watches nothing.
import { DeskError } from '../../../shared/api/errors';
import { ALL_STALE } from '../tasks/catalog';
import type { Scope } from '../tasks/find/scope';
import { fileId } from '../tasks/read/handoff';
import { Desk, type Loaded } from './desk';
import type { Notices } from './notices';

export interface Caller {
  notices: Notices;
  signal: AbortSignal;
}

export async function loadDesk(scope: Scope, { notices, signal }: Caller): Promise<Desk> {
  const desk = new Desk({ scope, notices, signal });
  await desk.open();

  await desk.catalog.scan(ALL_STALE);
  await desk.cache.save();
  return desk;
}

export async function loadFile(path: string, caller: Caller): Promise<Loaded> {
  const desk = await loadDesk({ kind: 'file', path }, caller);
  const id = fileId(path);
  const entry = [...desk.catalog.entries.values()].find(({ handoff, kept }) => handoff.id === id && !kept);
  if (!entry) throw new DeskError('not-found', `There is no handoff at ${path}.`);
  return { desk, entry };
}
