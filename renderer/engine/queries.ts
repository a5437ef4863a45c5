// All that the engine says lives in this cache, but for the rows. Nothing goes stale by time: the engine pushes its changes.
import {
  notifyManager,
  QueryClient,
  queryOptions,
  type DataTag,
  type UseQueryOptions,
} from '@tanstack/react-query';
import type { Answer, PageCall, Request } from '../../shared/api/page';
import type { Draft } from '../../shared/draft';
import type { LossView } from '../../shared/history';
import { call } from './call';

type Query<T> = UseQueryOptions<T, Error, T, unknown[]> & { queryKey: DataTag<unknown[], T, Error> };

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      gcTime: 0,
      retry: false,
      networkMode: 'always',
      refetchOnWindowFocus: false,
    },
    mutations: { networkMode: 'always' },
  },
});

// The default waits for a timer, in which a row could be drawn beside a detail that it contradicts.
notifyManager.setScheduler(queueMicrotask);

function asking<C extends PageCall>(
  queryKey: unknown[],
  name: C,
  ...request: undefined extends Request<C> ? [] : [Request<C>]
): Query<Answer<C>> {
  return queryOptions({ queryKey, queryFn: () => call(name, ...request) });
}

export const keys = {
  status: ['status'],
  excerpts: ['excerpts'],
  settings: ['settings'],
  repos: ['repos'],
  leftBehind: ['left behind'],
  handoffs: ['handoff'],
  handoff: (id: string) => ['handoff', id],
  offer: (id: string) => ['offer', id],
};

export const queries = {
  status: () => ({ ...asking(keys.status, 'desk.status'), gcTime: Infinity }),
  excerpts: (ids: string[], query: string) =>
    asking([...keys.excerpts, query, ids], 'rows.excerpts', { ids, query }),
  detail: (id: string) => asking([...keys.handoff(id), 'detail'], 'handoff.detail', { id }),
  overview: (id: string) => asking([...keys.handoff(id), 'overview'], 'handoff.overview', { id }),
  changes: (id: string) => asking([...keys.handoff(id), 'changes'], 'handoff.changes', { id }),
  fileDiff: (id: string, index: number, path: string) =>
    asking([...keys.handoff(id), 'diff', index, path], 'handoff.fileDiff', { id, index }),
  staleDiff: (id: string, index: number, path: string) =>
    asking([...keys.handoff(id), 'stale', index, path], 'handoff.staleDiff', { id, index }),
  citedFile: (id: string, index: number) =>
    asking([...keys.handoff(id), 'file', index], 'handoff.citedFile', { id, index }),
  history: (id: string, compared: number) =>
    asking([...keys.handoff(id), 'history', compared], 'history.list', { target: id, compared }),
  // Apart from the handoff's, since a checkpoint does not change with a check.
  revision: (id: string) => asking(['revision', id], 'history.revision', { id }),
  steps: (id: string) => asking(['checkpoint', id], 'history.steps', { id }),
  stepDiff: (id: string, index: number, path: string) =>
    asking(['checkpoint', id, index, path], 'history.stepDiff', { id, index }),
  missingLines: (id: string, { checkpoint, files }: LossView) =>
    asking(['checkpoint', checkpoint, 'missing', id, files], 'handoff.missingLines', { id }),
  // Apart from the handoff's, since each of these checks it again, and a check would ask for them again.
  offer: (id: string) => asking(keys.offer(id), 'restore.offer', { target: id }),
  exportContents: (id: string, withLaterWork: boolean) =>
    asking(['export', id, withLaterWork], 'export.contents', { target: id, withLaterWork }),
  // Nothing pushes these, and the first run's offer may have had them for long.
  settings: () => ({ ...asking(keys.settings, 'settings.read'), staleTime: 0 }),
  connections: () => ({ ...asking([...keys.settings, 'connections'], 'agents.connections'), staleTime: 0 }),
  connectionChange: (agent: string, isConnected: boolean) =>
    asking([...keys.settings, 'change', agent, isConnected], 'agents.preview', { agent, isConnected }),
  leftBehind: () => asking(keys.leftBehind, 'leftBehind.list', {}),
  agents: () => asking(['agents'], 'system.agents'),
  repos: () => asking(keys.repos, 'compose.repos'),
  superseded: (repo: string, draft: Draft) =>
    asking(['superseded', repo, draft], 'compose.superseded', { repo, draft }),
  repoFacts: (repo: string) => asking([...keys.repos, repo], 'compose.facts', { repo }),
};

/** Also for a query whose first answer is still on its way, and may already be out of date. */
export async function refetch(queryKey: unknown[]): Promise<void> {
  await queryClient.cancelQueries({ queryKey });
  await queryClient.invalidateQueries({ queryKey });
}

/** For a command, which must not share a query's first answer: `refetch` would cancel that, and the command with it. */
export const detailOf = async (id: string): Promise<Answer<'handoff.detail'>> =>
  queryClient.getQueryData(queries.detail(id).queryKey) ?? call('handoff.detail', { id });
