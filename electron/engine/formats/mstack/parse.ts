import { basename } from 'node:path';
import { uncode } from '../../base/markdown';
import { writtenTime } from '../../base/time';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { error } from '../common/parts';
import { withCheckersView } from './checker';
import { parseGates } from './gates';
import { parseIdentity } from './identity';
import { parseNextStep, parseQuestions, parseStateFacts, parseUncommitted } from './items';
import { placeholderProblems } from './slots';
import { readStructure, structureProblems } from './structure';

const TITLE_LABEL = /^hand-?off\b\s*[:：—–|-]*\s*/i;

export function parseMstack(file: HandoffFile): Parsed {
  const name = basename(file.path);
  const { lines, sections, named } = readStructure(file.text());
  const heading =
    sections.find(({ level, heading }) => level < 3 && TITLE_LABEL.test(heading)) ??
    sections.find(({ level }) => level === 1);
  const title = heading?.heading.replace(TITLE_LABEL, '');
  const identity = parseIdentity(lines, heading?.number ?? 0);
  const { gates, problems: gateProblems } = parseGates(named.Gates, identity.recorded.commit);
  const facts = parseStateFacts(named.State);
  const baseBranch = facts.get('Base branch')?.split(/[ ,;]/)[0];
  const problems = [
    ...(title ? [] : [error('missing-title', 1, 'There is no title (# Handoff: …).')]),
    ...identity.problems,
    ...structureProblems(sections, named, lines.length),
    ...gateProblems,
    ...placeholderProblems(lines),
  ];

  return {
    title: title || name,
    ...writtenTime([identity.written, /^\d{4}-\d\d-\d\d-\d{4}/.exec(name)?.[0]], file.savedAt),
    folder: identity.folder,
    recorded: identity.recorded,
    nextStep: parseNextStep(named['Start here']),
    openQuestions: parseQuestions(named.Decisions, sections),
    gates,
    listedPaths: parseUncommitted(named.State).map(({ path, isUntracked }) => ({ path, isUntracked })),
    continues: /\(revision ([0-9a-f]{16})\)$/.exec(facts.get('Continues') ?? '')?.[1],
    baseBranch: baseBranch && uncode(baseBranch),
    ...withCheckersView(file.bytes(), { ...identity, problems }),
  };
}
