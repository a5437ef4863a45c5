// What a place has brought to the list and, where that is nothing or more than the user expects, why.
import { dirname } from 'node:path';
import picomatch from 'picomatch';
import { isOpen } from '../../../shared/handoff';
import type { Place } from '../../../shared/status';
import { count, someOf } from '../../../shared/wording';
import { isInside, repoRelative, shortenHome } from '../../common/paths';
import { realPath } from '../base/files';
import type { Desk } from '../desk/desk';
import { fileFormats, formatOf } from '../formats';
import { worktreeAround } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { isSourceOn } from '../tasks/find/locations';
import { codeFolders } from '../tasks/find/scan-folders';
import { fileId, readHandoff } from '../tasks/read/handoff';

const MAX_EXPLAINED = 50;

type Spot = Pick<Place, 'path' | 'kind'>;

export function listedIdOf({ catalog }: Desk, file: string): string | null {
  const wanted = fileId(file);
  return [...catalog.entries.values()].find(({ handoff }) => handoff.id === wanted)?.id ?? null;
}

function holds({ path: place, kind }: Spot): (entry: Entry) => boolean {
  if (kind === 'glob') {
    const matches = picomatch(place, { dot: true, nocase: true });
    return ({ handoff: { path }, worktree }) =>
      path !== null && (matches(path) || (worktree !== null && matches(repoRelative(worktree.root, path))));
  }
  const key = kind === 'file' || kind === 'missing' ? null : worktreeAround(place)?.repo.key;
  return ({ handoff, repo }) =>
    (repo !== null && repo.key === key) ||
    [handoff.path, repo?.path].some((path) => path && isInside(path, place));
}

const entriesFrom = ({ catalog }: Desk, place: Spot): Entry[] =>
  [...catalog.entries.values()].filter(holds(place)).filter(({ handoff, kept }) => !handoff.guards && !kept);

/** For a handoff's file that has no row. It is a sentence without its capital. */
export function whyUnlisted({ settings }: Desk, file: string): string {
  const { handoff } = readHandoff(file);
  const format = formatOf(handoff);
  if (!isSourceOn(settings.value, format))
    return `the source ${format.label} is off. Turn it on in Settings > Sources.`;
  const repo = worktreeAround(handoff.folder ?? dirname(file))?.repo.path;
  if (repo && settings.value.hidden.includes(repo))
    return 'its repo is hidden. Show it in Settings > Places.';
  return 'another copy of it is listed instead, or it is hidden.';
}

const holdsRepo = ({ catalog }: Desk, folder: string): boolean =>
  [...catalog.finder.worktrees.keys()].some((root) => isInside(root, folder) || isInside(folder, root));

function whyNone({ settings: { value: settings } }: Desk, place: Spot): string[] {
  const off = fileFormats().flatMap((format) => (isSourceOn(settings, format) ? [] : format.label));
  const isPartlyHidden = [...settings.hidden, ...settings.hiddenFiles].some((path) =>
    isInside(path, place.path),
  );
  return [
    ...(off.length > 0 ? [`Sources that are off are not read: ${someOf(off)}.`] : []),
    ...(isPartlyHidden ? ['Part of it is hidden in Settings > Places.'] : []),
  ];
}

/** The ids that are listed, and the repos that are known. */
export interface Known {
  entries: ReadonlyMap<string, Entry>;
  repos: Set<string>;
}

export const knownTo = ({ catalog }: Desk): Known => ({
  entries: catalog.entries,
  repos: new Set([...catalog.finder.worktrees.values()].map(({ repo }) => repo.key)),
});

/** `before` is from before the place was added. */
export function addedSentence(desk: Desk, place: Spot, before: Known): string {
  const name = shortenHome(place.path);
  const entries = entriesFrom(desk, place);
  const open = entries.filter(({ state }) => isOpen(state));
  const gained = open.filter(({ id }) => !before.entries.has(id)).length;
  if (place.kind === 'file')
    return entries.length > 0 ? `Added ${name}` : `${name} is not listed: ${whyUnlisted(desk, place.path)}`;
  const repos = [...knownTo(desk).repos].filter((key) => !before.repos.has(key)).length;
  const added = place.kind === 'folder' && `Added ${count(repos, 'repo')} from ${name}`;
  if (gained > 0) return `${added || `Added ${name}`}, with ${count(gained, 'new handoff')}`;
  if (added && repos > 0) return [`${added}, with no new handoff.`, ...whyNone(desk, place)].join(' ');
  if (open.length > 0)
    return `Nothing new in ${name}: ${count(open.length, 'handoff is', 'handoffs are')} listed already.`;
  if (entries.length > 0)
    return `Nothing is open in ${name}: ${count(entries.length, 'handoff is', 'handoffs are')} done or superseded.`;
  const sought = place.kind === 'folder' && !holdsRepo(desk, place.path) ? 'repo or handoff' : 'handoff';
  return [
    `No ${sought} was found ${place.kind === 'glob' ? 'for' : 'in'} ${name}. We will keep looking.`,
    ...whyNone(desk, place),
  ].join(' ');
}

function whatLists(desk: Desk, entry: Entry): string {
  const { handoff, repo } = entry;
  const { added, globs } = desk.settings.value;
  const paths = [handoff.path, repo?.path].flatMap((path) => path ?? []);
  const around = (folder: string): boolean => paths.some((path) => isInside(path, realPath(folder)));
  const format = formatOf(handoff);
  const glob = globs.find((path) => holds({ path, kind: 'glob' })(entry));
  const [place, code] = [added.find(around), codeFolders().find(around)];
  if (handoff.path === null || (handoff.foundIn && handoff.foundIn !== 'repo' && !glob))
    return `by the source ${format.label}`;
  if (place) return `through ${shortenHome(place)}, which you also added`;
  if (code) return `through your code folder ${shortenHome(code)}`;
  return glob ? `through the glob ${glob}` : 'because another handoff names the repo';
}

/** Null where its rows have gone with it. */
export function removedSentence(desk: Desk, place: Spot): string | null {
  const left = entriesFrom(desk, place);
  if (left.length === 0) return null;
  const ways = [...new Set(left.slice(0, MAX_EXPLAINED).map((entry) => whatLists(desk, entry)))];
  const remedy =
    place.kind === 'repo' ? 'Hide the repo to leave it out.' : 'Hide a file or its repo to leave it out.';
  return `Removed ${shortenHome(place.path)}, but ${count(left.length, 'handoff is', 'handoffs are')} still listed ${ways.join(', and ')}. ${remedy}`;
}
