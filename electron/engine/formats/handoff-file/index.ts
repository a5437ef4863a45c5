import { basename, dirname } from 'node:path';
import type { Block } from '../../../../shared/detail';
import { hasErrors } from '../../../../shared/handoff';
import { shortSha } from '../../../../shared/wording';
import type { Handoff, Parsed } from '../../model/handoff';
import { findClone, remoteKey } from '../common/clones';
import type { DescribeContext, FileFormat, HandoffFile } from '../common/format';
import { blank, bullets, factsBlock, markdownBlock } from '../common/parts';
import { parseSections, type Sections } from './parse';

interface Data {
  /** The repo's address. Empty in a v1 file that names none. */
  remote: string;
  paste: string;
  /** The same with all that it may refer to, for an agent that gets nothing else. */
  briefing: string;
}

const LABEL = '.handoff';
const HEADER = /^[ \t]{0,20}# handoff v\d+\s{1,100}---/;
/** Anywhere that a search goes, and the hidden folders where people put handoffs on purpose. */
const FOLDERS = ['**', '.handoff/**', '.handoffs/**', '.claude', '.github'];

function briefingOf({ fields, files, paste, rules }: Sections): string {
  const value = (key: string): string | undefined => fields.get(key)?.value;
  const commit = value('commit');
  return [
    `Mission: ${value('mission')}\nContinue from: ${value('continue_from')}`,
    `Open these files${commit ? `, as they are in commit ${commit},` : ''} before you write:\n${bullets(files.map(({ path }) => path))}`,
    paste,
    ...(rules.length > 0 ? [`Rules:\n${bullets(rules)}`] : []),
    `Stop rule: ${value('stop_rule')}`,
  ].join('\n\n');
}

function parse(file: HandoffFile): Parsed<Data> {
  const text = file.text();
  const sections = parseSections(text);
  const { fields, files, paste, problems } = sections;
  const value = (key: string): string => fields.get(key)?.value ?? '';
  const parsed = {
    ...blank(value('mission') || basename(file.path)),
    folder: dirname(file.path),
    problems,
    isPlainText: true,
  };
  if (hasErrors(problems)) return { ...parsed, defect: { kind: 'invalid', label: LABEL } };
  return {
    ...parsed,
    recorded: { branch: null, commit: value('commit') || null, fingerprint: null },
    nextStep: `Continue from ${value('continue_from')}`,
    citedFiles: files,
    extras: [{ label: 'Copy the whole file', text }],
    data: { remote: value('repo'), paste, briefing: briefingOf(sections) },
  };
}

function filesBlock({ citedFiles = [] }: Handoff, { cited }: DescribeContext): Block {
  return {
    heading: cited ? `Files at ${shortSha(cited.commit)}` : 'Files',
    kind: 'files',
    files: cited
      ? cited.files.map(({ path, exists }) => ({
          path,
          note: exists ? '' : 'Not in that commit',
          isReadable: exists,
        }))
      : citedFiles.map(({ path }) => ({ path, note: '', isReadable: false })),
  };
}

export const handoffFile: FileFormat<Data> = {
  kind: 'files',
  id: 'handoff-file',
  label: LABEL,
  where: '*.handoff files in your repos and added folders',
  template: /^# handoff v\d+|^(mission|continue_from|stop_rule|repo|commit):|^(FILES|PASTE|RULES)$/gm,
  locations: FOLDERS.map((folder) => ({ anchor: 'repo', glob: `${folder}/?*.handoff`, keywords: ['hand'] })),
  sniff: (path, text) => /.\.handoff$/i.test(basename(path)) || HEADER.test(text),
  signature: HEADER,
  parse,

  repoSearch: {
    find({ folder, data, recorded: { commit } }, known) {
      const holder = (folder && known.worktreeAround(folder)?.root) || null;
      return data?.remote
        ? findClone({ isRemote: (url) => remoteKey(url) === remoteKey(data.remote), commit, holder }, known)
        : holder;
    },
    clue: ({ data }) => (data?.remote ? { kind: 'remote', url: data.remote } : { kind: 'lies-in-no-repo' }),
  },

  prompt: ({ data }, { isLaunch }) =>
    data ? { text: isLaunch ? data.briefing : data.paste, roomForNews: 0 } : null,

  carry({ document }) {
    const { fields, paste, rules } = parseSections(document);
    const stopRule = fields.get('stop_rule')?.value;
    const goal = [fields.get('mission')?.value, paste, stopRule && `Done when: ${stopRule}`];
    return { goal: goal.filter(Boolean).join('\n\n'), gotchas: bullets(rules) };
  },

  describe(handoff, context) {
    if (!handoff.data) return [];
    const { fields, rules } = parseSections(handoff.document);
    return [
      ...markdownBlock('Done when', fields.get('stop_rule')?.value),
      filesBlock(handoff, context),
      ...markdownBlock('Rules', bullets(rules)),
      ...factsBlock('Pinned to', [
        ['Repo', fields.get('repo')?.value],
        ['Commit', fields.get('commit')?.value],
      ]),
    ];
  },
};
