// The repos as the sidebar lists them.
import { groupBy, upsert } from '../../shared/memo';
import type { Row } from '../../shared/rows';
import { isLive } from '../../shared/tiers';
import type { Group } from './groups';

/** The first that one of its live tasks has speaks for a repo. */
const SIGNS = {
  lost: ({ isLost }) => isLost,
  decision: ({ badge }) => badge === 'needs-decision',
  touched: ({ isTouched }) => isTouched,
  drifted: ({ badge }) => badge === 'drifted',
  unknown: ({ badge }) => badge === 'unknown',
  checking: ({ badge }) => badge === 'checking',
} satisfies Record<string, (row: Row) => boolean>;

export type Sign = keyof typeof SIGNS;

export interface ListedRepo {
  key: string;
  name: string;
  path: string | null;
  live: number;
  sign: Sign | null;
}

const sortKey = ({ name, path }: ListedRepo): string => (path ? `0${name.toLowerCase()} ${path}` : '1');

function describe(groups: Group[], now: number): ListedRepo[] {
  const namesakes = groupBy(groups, ({ repo }) => repo?.name);
  return groups
    .map(({ key, repo, rows }) => {
      const live = rows.filter((row) => isLive(row, now));
      // Repos of the same name show the folder that they are in.
      const name =
        namesakes.get(repo?.name)?.length === 1 ? repo?.name : repo?.path.split(/[\\/]/).slice(-2).join('/');
      const sign = (Object.keys(SIGNS) as Sign[]).find((each) => live.some(SIGNS[each])) ?? null;
      const listed = { key, name: name ?? 'No repo', path: repo?.path ?? null, live: live.length, sign };
      return { listed, order: sortKey(listed) };
    })
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ listed }) => listed);
}

/** Worked out once for each update of the rows, whoever asks. */
const described = new WeakMap<Group[], ListedRepo[]>();

/** Those with a live task, and the chosen one. By name, so that nothing but a new repo moves one. */
export const listedRepos = (groups: Group[], chosen: string | null, now: number): ListedRepo[] =>
  upsert(described, groups, () => describe(groups, now)).filter(
    ({ key, live }) => live > 0 || key === chosen,
  );

export const liveTasks = (repos: ListedRepo[]): number => repos.reduce((sum, { live }) => sum + live, 0);
