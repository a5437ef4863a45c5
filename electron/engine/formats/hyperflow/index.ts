import { basename, dirname, join } from 'node:path';
import { count, shortRef } from '../../../../shared/wording';
import { quotedPath } from '../../../common/quoting';
import { entriesOf } from '../../base/files';
import type { FileFormat } from '../common/format';
import { factsBlock } from '../common/parts';
import { MAIN_FILE, PACKAGES, parseHyperflow, readTable, readTasks, STATUSES, type Data } from './parse';

/** What stands for a package, the most telling first. All but the first mark a legacy one. */
const MARKERS = [MAIN_FILE, 'HANDOFF.md', 'STATUS', 'artefact'];

const isPackage = (folder: string): boolean => basename(dirname(folder)).toLowerCase() === PACKAGES;

/** By listed name, since HANDOFF.md and handoff.md are one file to some disks. */
function mainFileIn(folder: string): string | null {
  const names = entriesOf(folder).map(({ name }) => name);
  const name = MARKERS.find((candidate) => names.includes(candidate));
  return name || names.includes('task.md') ? join(folder, name ?? MAIN_FILE) : null;
}

export const hyperflow: FileFormat<Data> = {
  kind: 'files',
  id: 'hyperflow',
  label: 'hyperflow',
  where: `${PACKAGES}/ in your repos`,
  traits: { isNeverSuperseded: true },
  template: /^# Handoff:|^\| Field \| Value \||^\| [a-z_]+ \|/gm,
  locations: [{ anchor: 'repo', glob: `${PACKAGES}/*/{${MARKERS.join()},task.md}`, keywords: ['hand'] }],
  companions: [`${PACKAGES}/**`],
  sniff: (path, text) =>
    isPackage(dirname(path)) || (basename(path) === MAIN_FILE && /^\| *`?task_pointer\b/m.test(text)),
  parse: parseHyperflow,

  select: (matches) => [...new Set(matches.map(dirname))].flatMap((folder) => mainFileIn(folder) ?? []),
  mainFileOf(path) {
    const folder = [path, dirname(path)].find(isPackage);
    return folder ? mainFileIn(folder) : null;
  },
  twins: ({ path, data }, worktree) => ({
    key: worktree && path ? `${worktree.repo.key} ${basename(dirname(path))}` : `${path}`,
    rank: data?.rank ?? 0,
  }),

  prompt({ data, readFrom }, { agent }) {
    if (!data?.status) return null;
    const command = agent.syntax.pluginCommand?.('hyperflow', 'handoff') ?? 'hyperflow handoff';
    return {
      text: `${command} ${STATUSES[data.status].command} ${quotedPath(data.slug)}`,
      roomForNews: 0,
      note:
        readFrom &&
        `Check out ${readFrom} first: the package is ${data.status} there, and this checkout has an earlier version.`,
    };
  },

  describe({ document, data, readFrom }) {
    if (!data) return [];
    const { table } = readTable(document);
    const tasks = readTasks(document);
    const heading = `${tasks.filter(({ isDone }) => isDone).length} of ${count(tasks.length, 'task')} done`;
    return [
      ...(tasks.length > 0 ? [{ heading, kind: 'tasks' as const, tasks }] : []),
      ...factsBlock('Package', [
        ['Status', data.status && STATUSES[data.status].label],
        ['Read from', readFrom && `The tip of ${readFrom}. This checkout has an earlier version.`],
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
