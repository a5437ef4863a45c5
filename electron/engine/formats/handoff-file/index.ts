import { basename, dirname } from 'node:path';
import { hasErrors } from '../../../../shared/handoff';
import type { Block } from '../../../../shared/views';
import { shortSha } from '../../../../shared/wording';
import { compare, uncheckable } from '../../drift/verdict';
import type { WorktreeReader } from '../../git/worktree-reader';
import { changedBetween } from '../../git/diff';
import { resolveCommit } from '../../git/history';
import { isRepoPath, listTree, readAt } from '../../git/objects';
import { decodeText } from '../../text/decode';
import { blank, bullets, error, factsBlock, markdownBlock } from '../parts';
import type { Handoff, HandoffFile, Parsed, Source } from '../format';
import { findClone } from './clone';
import { findPinnedFiles, hasEnding } from './find';
import { parsePinned } from './parse';

const MAX_SHOWN_BYTES = 1 << 20;
const MAX_CHECKED_FILES = 1000;

const normal = (path: string): string => path.replace(/^(\.\/)+|\/$/g, '');
const isAt = (file: string, listed: string): boolean => file === listed || file.startsWith(`${listed}/`);

function parse(file: HandoffFile): Parsed {
  const text = file.text();
  const { fields, paste, problems } = parsePinned(text);
  const value = (key: string): string => fields.get(key)?.value ?? '';
  const parsed = { ...blank(value('mission') || basename(file.path)), folder: dirname(file.path), problems };
  if (hasErrors(problems)) return parsed;
  return {
    ...parsed,
    recorded: { branch: null, commit: value('commit') || null, fingerprint: null },
    nextStep: `Continue from ${value('continue_from')}`,
    data: { repo: value('repo'), paste, text },
  };
}

/** The FILES, and whether the pinned commit holds each. Null when that commit is not at hand. */
async function pinnedFiles(
  handoff: Handoff,
  { worktree }: WorktreeReader,
): Promise<{ commit: string; files: { path: string; line: number; exists: boolean }[] } | null> {
  const commit = handoff.recorded.commit && (await resolveCommit(worktree.root, handoff.recorded.commit));
  if (!commit) return null;
  const files = parsePinned(handoff.data?.text ?? '')
    .files.slice(0, MAX_CHECKED_FILES)
    .map(({ path, line }) => ({ path: normal(path), line }));
  const held = await listTree(worktree.root, commit, files.map(({ path }) => path).filter(isRepoPath));
  return {
    commit,
    files: files.map((file) => ({ ...file, exists: held.some(({ path }) => isAt(path, file.path)) })),
  };
}

async function filesBlock(handoff: Handoff, reader: WorktreeReader | null, paths: string[]): Promise<Block> {
  const pinned = reader && (await pinnedFiles(handoff, reader));
  if (!pinned)
    return {
      heading: 'Files',
      kind: 'files',
      files: paths.map((path) => ({ path, note: '', isReadable: false })),
    };
  const changed = await changedBetween(
    reader.worktree.root,
    pinned.commit,
    reader.worktree.head ?? pinned.commit,
  );
  const files = pinned.files.map(({ path, exists }) => {
    const status = changed.find((file) => isAt(file.path, path))?.status;
    const note = !exists
      ? 'Not in that commit'
      : status === 'deleted'
        ? 'Deleted since'
        : status
          ? 'Changed since'
          : 'Unchanged since';
    return { path, note, isReadable: exists };
  });
  return { heading: `Files at ${shortSha(pinned.commit)}`, kind: 'files', files };
}

export const handoffFile: Source = {
  format: 'handoff-file',
  label: '.handoff',
  where: '*.handoff files in your repos and added folders',
  isPlainText: true,
  findIn: findPinnedFiles,
  ownsRepoPath: hasEnding,
  claims: (path, text) => hasEnding(path) || /^# handoff v\d+\s*\n---/.test(text),
  parse,
  place: findClone,
  whyUnplaced: ({ data }) =>
    data?.repo ? `No known clone has the remote ${data.repo}` : 'The handoff names no repo and lies in none',

  async check(handoff, reader) {
    if (!handoff.data)
      return {
        drift: uncheckable(
          handoff,
          'The file is not a valid .handoff',
          'Mend the problems that are listed for it.',
        ),
        problems: [],
      };
    const [drift, pinned] = await Promise.all([compare(handoff, reader), pinnedFiles(handoff, reader)]);
    const missing = pinned?.files.filter(({ exists }) => !exists) ?? [];
    return {
      drift,
      problems: missing.map(({ path, line }) =>
        error('missing-file', line, `${path} does not exist at ${handoff.recorded.commit}.`),
      ),
    };
  },

  prompt: ({ data }) => data?.paste ?? null,
  extras: ({ data }) => (data?.text ? [{ label: 'Copy the whole file', text: data.text }] : []),

  async describe(handoff, { reader }) {
    if (!handoff.data) return [];
    const { fields, files, rules } = parsePinned(handoff.document);
    return [
      ...markdownBlock('Done when', fields.get('stop_rule')?.value),
      await filesBlock(
        handoff,
        reader,
        files.map(({ path }) => path),
      ),
      ...markdownBlock('Rules', bullets(rules)),
      ...factsBlock('Pinned to', [
        ['Repo', fields.get('repo')?.value],
        ['Commit', fields.get('commit')?.value],
      ]),
    ];
  },

  async readListed(handoff, reader, index) {
    const pinned = await pinnedFiles(handoff, reader);
    const file = pinned?.files[index];
    const content =
      pinned && file?.exists
        ? await readAt(reader.worktree.root, pinned.commit, file.path, MAX_SHOWN_BYTES)
        : null;
    if (!content) return { text: '', note: 'In that commit this is a folder, or a file over 1 MiB.' };
    return content.bytes.includes(0)
      ? { text: '', note: 'This is a binary file.' }
      : { text: decodeText(content.bytes), note: null };
  },
};
