import type { Dirent } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { count } from '../../../../shared/wording';
import { entriesOf } from '../../system/files';
import { factsBlock } from '../parts';
import type { Handoff, Source } from '../format';
import { checkPackage } from './check';
import { MAIN_FILE, PACKAGES, parseHyperflow, readTable, readTasks, shortRef } from './parse';

const COMMANDS: Record<string, string> = { planned: 'pickup', built: 'review', reviewed: 'complete' };
const WAITS: Record<string, string> = {
  planned: 'Planned: waits for a build',
  built: 'Built: waits for a review',
  reviewed: 'Reviewed',
};

const isPackage = (folder: string): boolean => basename(dirname(folder)) === PACKAGES;

/** By listed name, since HANDOFF.md and handoff.md are one file to some disks. */
function mainFile(folder: string, entries: Dirent[]): string | null {
  const names = entries.map(({ name }) => name);
  const name = [MAIN_FILE, 'HANDOFF.md', 'STATUS', 'artefact'].find((candidate) => names.includes(candidate));
  return name || names.includes('task.md') ? join(folder, name ?? MAIN_FILE) : null;
}

function command({ data }: Handoff): string | null {
  return data?.status ? `${COMMANDS[data.status]} ${data.slug}` : null;
}

export const hyperflow: Source = {
  format: 'hyperflow',
  label: 'hyperflow',
  where: `${PACKAGES}/ in your repos`,
  neverSupersedes: true,

  findIn: (root, listing) =>
    listing.matching(root, PACKAGES).flatMap((packages) =>
      listing
        .entries(packages)
        .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
        .flatMap(({ name }) => mainFile(join(packages, name), listing.entries(join(packages, name))) ?? []),
    ),
  ownsRepoPath: (path) => path.startsWith(`${PACKAGES}/`),
  mainFileOf(path) {
    const folder = [path, dirname(path)].find(isPackage);
    return folder ? mainFile(folder, entriesOf(folder)) : null;
  },
  claims: (path, text) =>
    isPackage(dirname(path)) || (basename(path) === MAIN_FILE && /^\| *`?task_pointer\b/m.test(text)),
  parse: parseHyperflow,
  sameness: ({ path, writtenAt }, checkout) => ({
    key: checkout && path ? `${checkout.repo.key} ${basename(dirname(path))}` : `${path}`,
    rank: Date.parse(writtenAt ?? '') || 0,
  }),

  check: async (handoff, reader) => ({ drift: await checkPackage(handoff, reader), problems: [] }),
  prompt: (handoff) => command(handoff) && `/hyperflow:handoff ${command(handoff)}`,
  extras: (handoff) =>
    command(handoff) ? [{ label: 'Copy for Codex', text: `hyperflow handoff ${command(handoff)}` }] : [],

  describe({ document, data }) {
    if (!data) return [];
    const { table } = readTable(document);
    const tasks = readTasks(document);
    const heading = `${tasks.filter(({ isDone }) => isDone).length} of ${count(tasks.length, 'task')} done`;
    return [
      ...(tasks.length > 0 ? [{ heading, kind: 'tasks' as const, tasks }] : []),
      ...factsBlock('Package', [
        ['Status', WAITS[data.status ?? '']],
        ['Source branch', table.source_branch.value],
        ['Build branch', table.build_branch.value],
        ['Base', shortRef(table.base_ref.value)],
        ['Head', shortRef(table.head_ref.value)],
        ['Result', table.result.value],
        ['Commits', table.commits.value],
      ]),
    ];
  },
};
