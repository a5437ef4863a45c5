import { readRepoFacts } from '../compose/facts';
import { writeHandoff } from '../compose/write';
import { Desk } from '../desk/desk';
import { knownRoot, pathId } from '../desk/places';
import type { Actions } from './context';
import { openPath } from './places';
import { checkAndKeep, existingFolder, loadTarget } from './targets';

export const composeActions = {
  'compose.repos': (_, { watched }) =>
    [...watched.desk.catalog.finder.checkouts.keys()].sort().map((path) => ({ id: pathId(path), path })),

  'compose.facts': ({ repo }, { watched: { desk }, signal }) =>
    readRepoFacts(desk, knownRoot(desk, repo), signal),

  'compose.write': async ({ repo, draft }, { watched, signal }) => {
    const path = await writeHandoff(watched.desk, knownRoot(watched.desk, repo), draft, signal);
    const added = await openPath(watched, path);
    if (added.id) await watched.monitor.checkAfresh(added.id).catch(watched.desk.notices.report);
    return added;
  },

  'save.handoff': async ({ folder, draft }, context) => {
    const { notices, signal } = context;
    const path = await writeHandoff(new Desk({ notices }), existingFolder(folder), draft, signal);
    // The handoff is written, so the caller must get its path whatever becomes of the snapshot.
    await loadTarget(path, context).then(checkAndKeep).catch(notices.report);
    return path;
  },
} satisfies Actions;
