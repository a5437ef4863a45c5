import type { Added } from '../../shared/ipc';
import { count } from '../../shared/wording';
import { EVERYTHING } from '../engine/catalog/catalog';
import { fileId } from '../engine/catalog/read-handoff';
import { addPlace, handoffFileAt } from '../engine/places';
import { expandHome, shortenHome } from '../common/paths';
import type { App } from './ipc';

/** Shows a handoff that is listed already, and otherwise remembers the place. */
export async function openPath({ desk, feed }: App, given: string): Promise<Added> {
  const { catalog } = desk;
  const wanted = fileId(handoffFileAt(expandHome(given)));
  const listedId = (): string | null =>
    [...catalog.entries.values()].find(({ handoff }) => handoff.id === wanted)?.id ?? null;
  let message = '';
  if (!listedId()) await catalog.scan(catalog.hasScanned ? { shelves: true } : EVERYTHING);
  if (!listedId()) {
    const before = catalog.entries.size;
    const { path, kind } = await addPlace(desk, given);
    await catalog.scan({ places: true });
    message = `Added ${shortenHome(path)}${kind === 'file' ? '' : `: ${count(Math.max(catalog.entries.size - before, 0), 'new handoff')}`}`;
  }
  await feed.flush();
  return { message, id: listedId() };
}
