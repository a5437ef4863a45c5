import { readRepoFacts } from '../compose/facts';
import { writeHandoff } from '../compose/write';
import { Desk } from '../desk/desk';
import { knownRoot, pathId } from '../desk/places';
import type { Actions } from './context';
import { openPath } from './places';
import { existingFolder } from './targets';

export const composeActions = {
  'compose.repos': (_, { watched }) =>
    [...watched.desk.catalog.finder.checkouts.keys()].sort().map((path) => ({ id: pathId(path), path })),

  'compose.facts': ({ repo }, { watched: { desk }, signal }) =>
    readRepoFacts(desk, knownRoot(desk, repo), signal),

  'compose.write': async ({ repo, draft }, { watched, signal }) =>
    openPath(watched, await writeHandoff(watched.desk, knownRoot(watched.desk, repo), draft, signal)),

  'save.handoff': ({ folder, draft }, { notices, signal }) =>
    writeHandoff(new Desk({ notices }), existingFolder(folder), draft, signal),
} satisfies Actions;
