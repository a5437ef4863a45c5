import { readRepoFacts } from '../../engine/compose/facts';
import { writeHandoff } from '../../engine/compose/write';
import { knownRoot, placeId } from '../../engine/places';
import { maskAll } from '../../common/secrets';
import type { App, Handlers } from '../ipc';
import { openPath } from '../open-path';

export function composeHandlers(app: App): Handlers<'compose'> {
  const { desk } = app;
  return {
    'compose.repos': () =>
      [...desk.catalog.finder.checkouts.keys()].sort().map((path) => ({ id: placeId(path), path })),
    'compose.facts': async ({ repo }) => maskAll(await readRepoFacts(desk, knownRoot(desk, repo))),
    'compose.write': async ({ repo, draft }) =>
      openPath(app, await writeHandoff(desk, knownRoot(desk, repo), draft)),
  };
}
