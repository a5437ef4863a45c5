// A desk for one call, which loads what that is about and watches nothing.
import { DeskError } from '../../../shared/api/errors';
import { RESCAN_ALL } from '../tasks/catalog';
import type { Scope } from '../tasks/find/scope';
import { fileId } from '../tasks/read/handoff';
import { Desk, type Loaded } from './desk';
import type { Notices } from './notices';

export interface Invocation {
  notices: Notices;
  signal: AbortSignal;
}

export async function loadDesk(scope: Scope, { notices, signal }: Invocation): Promise<Desk> {
  const desk = new Desk({ scope, notices, signal });
  await desk.open();

  await desk.catalog.scan(RESCAN_ALL);
  await desk.cache.save();
  return desk;
}

export async function loadFile(path: string, invocation: Invocation): Promise<Loaded> {
  const desk = await loadDesk({ kind: 'file', path }, invocation);
  const id = fileId(path);
  const entry = [...desk.catalog.entries.values()].find(({ handoff, kept }) => handoff.id === id && !kept);
  if (!entry) throw new DeskError('not-found', `There is no handoff at ${path}.`);
  return { desk, entry };
}
