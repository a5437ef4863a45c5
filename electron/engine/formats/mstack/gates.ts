import type { Gate, Problem } from '../../../../shared/handoff';
import { shortSha } from '../../../../shared/wording';
import { saysNone, type Section } from '../../base/markdown';
import { asSentence, error, warning } from '../common/parts';
import { itemsIn } from './items';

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

export function parseGates(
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
