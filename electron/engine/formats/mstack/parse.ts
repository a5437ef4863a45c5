import { basename } from 'node:path';
import type { Gate, Problem } from '../../../../shared/handoff';
import { shortSha } from '../../../../shared/wording';
import { saysNone, uncode, type Section } from '../../base/markdown';
import { writtenTime } from '../../base/time';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { asSentence, error, warning } from '../common/parts';
import { withCheckersView } from './checker';
import { parseIdentity } from './identity';
import { itemsIn, parseNextStep, parseQuestions, parseStateFacts, parseUncommitted } from './items';
import { withCodeUnescaped } from './secrets';
import { placeholderProblems } from './template';
import { readStructure, structureProblems } from './structure';

const CODE_SPAN = /(?<!`)(`{1,8})(?!`)(.+?)(?<!`)\1(?!`)/;
const RAN_AT = /\(?\bat `?([0-9a-f]{7,64})\b`?\)?/i;
const RESULT = new RegExp(`\\bresult ?:\\s*(${CODE_SPAN.source.replace('\\1', '\\2')}|.*)`, 'i');

/** The command, in backticks or not, and what follows it. */
function splitCommand(text: string): [command: string, rest: string] {
  const span = CODE_SPAN.exec(text);
  const [bare = ''] = text.split(', because');
  const rest = text.slice(span ? span.index + span[0].length : bare.length);
  return [span?.[2]?.trim() ?? bare.replace(/^[\s,:]+|[\s,]+$/g, ''), rest.replace(/^[\s,]+/, '')];
}

/** Its command, its commit and its result may come in any order. */
function readGreen(body: string): { command: string; sha?: string; result?: string } {
  const [command] = splitCommand(body.replace(RAN_AT, '').replace(RESULT, ''));
  const sha = RAN_AT.exec(body)?.[1]?.toLowerCase();
  return { command, sha, result: RESULT.exec(body.replace(RAN_AT, ''))?.[1]?.replace(/[\s,]+$/, '') };
}

function parseGates(
  section: Section | undefined,
  head: string | null,
): { gates: Gate[]; problems: Problem[] } {
  const gates: Gate[] = [];
  const problems: Problem[] = [];
  for (const { text, number } of itemsIn(section)) {
    const [, label, body = ''] = /^(green|due) ?[:：]\s*(.*)/i.exec(text) ?? [];
    if (!label || saysNone(body)) continue;
    if (label.toLowerCase() === 'due') {
      const [command, rest] = splitCommand(body);
      gates.push({ command, status: 'due', note: asSentence(rest.replace(/^because /, '')) });
      continue;
    }
    const { command, sha, result } = readGreen(body);
    const lacks = [!command && 'its command', !sha && '"at <sha>"', !result && '"result:"'].filter(Boolean);
    if (!sha || lacks.length > 0) {
      problems.push(error('incomplete-gate', number, `This green gate lacks ${lacks.join(' and ')}.`));
      gates.push({ command, status: 'due', note: 'Called green without evidence' });
    } else if (head && !head.startsWith(sha) && !sha.startsWith(head)) {
      const message = `This gate ran at ${shortSha(sha)}, not at the recorded HEAD, so it counts as due.`;
      problems.push(warning('stale-gate', number, message));
      gates.push({ command, status: 'due', note: `Was green at another commit, ${shortSha(sha)}` });
    } else {
      gates.push({ command, status: 'green', note: `${result} at ${shortSha(sha)}` });
    }
  }
  return { gates, problems };
}

const TITLE_LABEL = /^hand-?off\b\s*[:：—–|-]*\s*/i;

export function parseMstack(file: Pick<HandoffFile, 'path' | 'savedAt' | 'text' | 'bytes'>): Parsed {
  const name = basename(file.path);
  const { lines, sections, named } = readStructure(file.text());
  const heading =
    sections.find(({ level, heading }) => level < 3 && TITLE_LABEL.test(heading)) ??
    sections.find(({ level }) => level === 1);
  const title = heading?.heading.replace(TITLE_LABEL, '');
  const identity = parseIdentity(lines, heading?.number ?? 0, file.path);
  const { gates, problems: gateProblems } = parseGates(named.Gates, identity.recorded.commit);
  const facts = parseStateFacts(named.State);
  const baseBranch = facts.get('Base branch')?.split(/[ ,;]/)[0];
  const nextStep = parseNextStep(named['Start here'], file.text());
  const problems = [
    ...(title ? [] : [error('missing-title', 1, 'There is no title (# Handoff: …).')]),
    ...identity.problems,
    ...structureProblems(sections, named, lines.length),
    ...gateProblems,
    ...placeholderProblems(lines),
  ];

  return {
    title: title ? withCodeUnescaped(title) : name,
    ...writtenTime([identity.written, /^\d{4}-\d\d-\d\d-\d{4}/.exec(name)?.[0]], file.savedAt),
    folder: identity.folder,
    recorded: identity.recorded,
    nextStep: nextStep && withCodeUnescaped(nextStep),
    openQuestions: parseQuestions(named.Decisions, sections).map((question) => ({
      ...question,
      text: withCodeUnescaped(question.text),
    })),
    gates: gates.map((gate) => ({ ...gate, command: withCodeUnescaped(gate.command) })),
    listedPaths: parseUncommitted(named.State).map(({ path, isUntracked }) => ({ path, isUntracked })),
    continues: /\(revision ([0-9a-f]{16})\)$/.exec(facts.get('Continues') ?? '')?.[1],
    baseBranch: baseBranch && uncode(baseBranch),
    ...withCheckersView(file.bytes(), { ...identity, problems }),
  };
}
