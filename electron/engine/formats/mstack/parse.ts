import { basename } from 'node:path';
import { sectionsOf, splitLines, uncode } from '../../text/markdown';
import { writtenTime } from '../../text/time';
import { error } from '../common/parts';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { parseIdentity } from './identity';
import { parseGates, parseNextStep, parseQuestions, parseStateFacts, parseUncommitted } from './items';
import { namedSections, placeholderProblems, structureProblems } from './structure';

export function parseMstack(file: HandoffFile): Parsed {
  const name = basename(file.path);
  const lines = splitLines(file.text());
  const sections = sectionsOf(lines);
  const named = namedSections(sections);
  const heading = sections.find(({ level, heading }) => level === 1 && /^handoff ?[:：]\s*\S/i.test(heading));
  const identity = parseIdentity(lines, heading?.number ?? 0);
  const { gates, problems: gateProblems } = parseGates(named.Gates, identity.recorded.commit);
  const baseBranch = parseStateFacts(named.State).get('Base branch')?.split(/[ ,;]/)[0];

  return {
    title: heading?.heading.replace(/^handoff ?[:：]\s*/i, '') ?? name,
    writtenAt: writtenTime([identity.written, /^\d{4}-\d\d-\d\d-\d{4}/.exec(name)?.[0]], file.savedAt),
    folder: identity.folder,
    recorded: identity.recorded,
    nextStep: parseNextStep(named['Start here']),
    openQuestions: parseQuestions(named.Decisions),
    gates,
    listedPaths: parseUncommitted(named.State).map(({ path, isUntracked }) => ({ path, isUntracked })),
    baseBranch: baseBranch && uncode(baseBranch),
    problems: [
      ...(heading ? [] : [error('missing-title', 1, 'There is no title (# Handoff: …).')]),
      ...identity.problems,
      ...structureProblems(sections, named, lines.length),
      ...gateProblems,
      ...placeholderProblems(lines),
    ],
  };
}
