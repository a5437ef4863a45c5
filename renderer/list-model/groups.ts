import type { RepoId } from '../../shared/handoff';
import { groupBy } from '../../shared/memo';
import type { Row } from '../../shared/rows';

/** A repo's rows, newest first. */
export interface Group {
  key: string;
  repo: RepoId | null;
  rows: Row[];
  /** The time of its newest handoff when it was first listed. Repos are in the order of this. */
  time: string;
}

const NO_REPO = 'no repo';

export const groupKey = ({ repo }: Row): string => repo?.key ?? NO_REPO;

export const newestFirst = (a: Row, b: Row): number =>
  a.time === b.time ? (a.id < b.id ? -1 : 1) : a.time < b.time ? 1 : -1;

/** A repo that is among `before` keeps its place, whatever has come or gone in it. */
export function groupRows(rows: Iterable<Row>, before: Group[] = []): Group[] {
  const times = new Map(before.map(({ key, time }) => [key, time]));
  const byRepo = groupBy([...rows].sort(newestFirst), groupKey);
  return [...new Set([...times.keys(), ...byRepo.keys()])]
    .flatMap((key) => {
      const members = byRepo.get(key) ?? [];
      const [newest] = members;
      return newest ? { key, repo: newest.repo, rows: members, time: times.get(key) ?? newest.time } : [];
    })
    .sort((a, b) => Number(!a.repo) - Number(!b.repo) || Number(a.time < b.time) - Number(a.time > b.time));
}

/** The rows of the repo that is chosen in the sidebar, or of all. */
export const rowsIn = (groups: Group[], repoKey: string | null): Row[] =>
  groups.flatMap(({ key, rows }) => (repoKey === null || key === repoKey ? rows : []));
