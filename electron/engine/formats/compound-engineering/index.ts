// What Compound Engineering's ce-handoff writes.
import { basename, dirname, isAbsolute, join } from 'node:path';
import { localPath } from '../../../common/system/path-forms';
import { isOurs, systemTemp } from '../../agents/temp-notes';
import type { Parsed } from '../../model/handoff';
import type { FileFormat, HandoffFile } from '../common/format';
import { readNote } from '../common/free-text/note';
import { itemsUnder, readOutline } from '../common/free-text/outline';
import { describeOutline } from '../common/free-text/overview';
import { copyProblems, markdownBlock } from '../common/parts';
import { plainPrompt } from '../common/prompts';

interface Data {
  /** Its copy's path. A later handoff may take the same name once the temp folder is cleared, so the time is in it. */
  copyPath: string;
}

const GLOB = `compound-engineering-${process.getuid?.() ?? '*'}/ce-handoff/*/*.md`;
const CONTRACT = /^---\s*\n(?:.*\n){0,30}?artifact_contract: *["']?ce-handoff\//;

function parse(file: HandoffFile): Parsed<Data> {
  const { parsed, frontMatter } = readNote(file);
  const folders = [frontMatter('worktree_path'), frontMatter('cwd')].map((path) =>
    localPath(path ?? '', file.path),
  );
  const [folder, name] = [dirname(file.path), basename(file.path)];
  const time = frontMatter('created_at')?.replace(/\D/g, '').slice(0, 14) || 'undated';
  const nextStep = parsed.nextStep ?? frontMatter('resume_focus') ?? null;
  return {
    ...parsed,
    title: frontMatter('title') ?? parsed.title,
    folder: folders.find((path) => isAbsolute(path)) ?? null,
    nextStep,
    saysDone: nextStep ? undefined : parsed.saysDone,
    problems: [...parsed.problems, ...copyProblems(file)],
    data: { copyPath: join(basename(file.foundIn === 'kept' ? dirname(folder) : folder), time, name) },
  };
}

export const compoundEngineering: FileFormat<Data> = {
  kind: 'files',
  id: 'compound-engineering',
  label: 'Compound Engineering',
  where: 'ce-handoff in the temp folder, which a reboot may clear, so we keep a copy',
  traits: { usesFileCommit: true },
  template: /^artifact_contract:.*|^[a-z_]+:(?= |$)/gm,
  locations: [
    { anchor: 'temp', glob: GLOB },
    { anchor: 'temp', glob: GLOB, start: systemTemp },
    { anchor: 'kept', glob: '*/*/*.md' },
  ],
  sniff: (_, text) => CONTRACT.test(text),
  signature: CONTRACT,
  parse,

  select: (matches) => matches.filter(isOurs),
  twins: ({ path, foundIn, data }) => ({
    key: data && (foundIn === 'temp' || foundIn === 'kept') ? data.copyPath : `${path}`,
    rank: Number(foundIn === 'temp'),
  }),
  copy: { pathOf: ({ data, path }) => data?.copyPath ?? basename(path ?? ''), textOf: (_, text) => text },

  prompt: plainPrompt,
  describe({ document }) {
    const outline = readOutline(document, false);
    const [summary] = itemsUnder(outline, 'summary');
    return [...markdownBlock('Summary', summary), ...describeOutline({ ...outline, keys: [] })];
  },
};
