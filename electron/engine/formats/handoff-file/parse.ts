import type { Problem } from '../../../../shared/handoff';
import { error, warning } from '../common/parts';

export interface Sections {
  fields: Map<string, { value: string; line: number }>;
  files: { path: string; line: number }[];
  paste: string;
  rules: string[];
  /** Any error among these rejects the whole file. */
  problems: Problem[];
}

type Body = { text: string; line: number }[];

function readFence(lines: string[], version: string, problems: Problem[]): Sections['fields'] {
  const fields: Sections['fields'] = new Map();
  lines.forEach((text, index) => {
    const colon = text.indexOf(':');
    if (colon > 0)
      fields.set(text.slice(0, colon).trim(), { value: text.slice(colon + 1).trim(), line: index + 3 });
  });
  for (const key of [
    'mission',
    'continue_from',
    'stop_rule',
    ...(version === '2' ? ['repo', 'commit'] : []),
  ]) {
    const field = fields.get(key);
    if (!field?.value)
      problems.push(
        error(
          'missing-field',
          field?.line ?? 2,
          `A v${version} handoff needs "${key}", in lower case, with a value.`,
        ),
      );
  }
  const [repo, commit] = [fields.get('repo'), fields.get('commit')];
  if (repo?.value && !/^https?:\/\/\S+$/.test(repo.value)) {
    problems.push(error('bad-repo', repo.line, '"repo" must be an http(s) URL without whitespace.'));
  }
  if (commit?.value && !/^([0-9a-f]{7,40}|[0-9a-f]{64})$/.test(commit.value)) {
    problems.push(error('bad-commit', commit.line, '"commit" must be 7 to 40 lowercase hex digits.'));
  }
  if (commit?.value && !repo?.value && version === '1')
    problems.push(error('missing-field', commit.line, '"commit" needs "repo".'));
  return fields;
}

export function parseSections(text: string): Sections {
  const lines = text.split('\n');
  const rejected = (problem: Problem): Sections => ({
    fields: new Map(),
    files: [],
    paste: '',
    rules: [],
    problems: [problem],
  });
  const version = /^# handoff v([12])$/.exec(lines[0]?.trim() ?? '')?.[1];
  if (!version)
    return rejected(error('bad-header', 1, 'Line 1 must be exactly "# handoff v1" or "# handoff v2".'));
  if (lines[1]?.trim() !== '---') return rejected(error('bad-fence', 2, 'Line 2 must be "---".'));
  const close = lines.findIndex((line, index) => index > 1 && line.trim() === '---');
  if (close < 0) return rejected(error('bad-fence', 2, 'The closing "---" is missing.'));

  const problems: Problem[] = [];
  const fields = readFence(lines.slice(2, close), version, problems);
  const bodies: Record<'FILES' | 'PASTE' | 'RULES', Body> = { FILES: [], PASTE: [], RULES: [] };
  // A name matches exactly, so "RULES " is part of a PASTE. Elsewhere it can only be a heading that an editor padded.
  const isPasteExact = lines.includes('PASTE');
  let body: Body | null = null;
  for (let index = close + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const heading: string = body === bodies.PASTE && isPasteExact ? line : line.trimEnd();
    if (heading !== 'FILES' && heading !== 'PASTE' && heading !== 'RULES') {
      body?.push({ text: line, line: index + 1 });
      continue;
    }
    body = bodies[heading];
    if (heading !== line)
      problems.push(
        warning('padded-heading', index + 1, `Other tools will miss "${heading}", since a space follows it.`),
      );
  }

  const isFilled = ({ text }: Body[number]): boolean => text.trim() !== '';
  const files = bodies.FILES.filter(isFilled).map(({ text, line }) => ({ path: text.trim(), line }));
  const paste = bodies.PASTE.slice(
    bodies.PASTE.findIndex(isFilled),
    bodies.PASTE.findLastIndex(isFilled) + 1,
  );
  const rules = bodies.RULES.filter(isFilled);
  if (files.length === 0)
    problems.push(
      error('missing-section', close + 1, 'A line "FILES" with at least one path under it is required.'),
    );
  if (paste.length === 0)
    problems.push(error('missing-section', close + 1, 'A line "PASTE" with text under it is required.'));
  for (const { text, line } of rules) {
    if (!text.includes(': ')) problems.push(error('bad-rule', line, 'Each rule must read "name: value".'));
  }
  return {
    fields,
    files,
    paste: paste.map(({ text }) => text).join('\n'),
    rules: rules.map(({ text }) => text.trim()),
    problems,
  };
}
