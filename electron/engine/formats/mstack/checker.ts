// What mstack's own checker would object to. The resuming agent runs it, and it is stricter than we are:
// it takes the file as UTF-8, spells everything one way, and does not know what a code fence is.
// tests/engine/formats/mstack-variants.ts has its opinion of each variant.
import type { Problem } from '../../../../shared/handoff';
import { mayHoldSecret } from '../../../common/masking/rules';
import { holdsSecret } from '../../../common/secrets';
import type { Parsed } from '../../model/handoff';
import { warning } from '../common/parts';
import { isAbsolutePath } from './identity';
import { TAKEN_FOR_SECRET } from './secrets';
import { SECTIONS } from './structure';

interface Objection {
  /** The code of our own problem that would say the same. */
  kind: string;
  line: number | null;
  reason: string;
  /** Set where a check that all formats share says so too. */
  isSaid?: boolean;
}

const MAX_LINE_CHARS = 2000;
const TITLE = /^# Handoff: \S/;
const FIELDS = ['Repository', 'Branch', 'HEAD', 'Tree', 'Written'];
const FIELD_LABEL = new RegExp(`(?:^| \\| )(${FIELDS.join('|')}): `);
const FIELD_RULES: [isFine: (value: string) => boolean, wanted: string][] = [
  [isAbsolutePath, 'Repository as a bare absolute path'],
  [(value) => /^[^\s`*]+$/.test(value), 'Branch as a bare name'],
  [(value) => /^[0-9a-f]{40}$/.test(value), 'HEAD as 40 lowercase hex digits'],
  [(value) => /^[0-9a-f]{16}$/.test(value), 'Tree as 16 lowercase hex digits'],
  [(value) => /^\S/.test(value), 'a time after Written'],
];
const GREEN_GATE = /^\s*[*-]\s*\**green\**\s*:/i;

function titleObjections(lines: string[]): Objection[] {
  if (lines.some((line) => TITLE.test(line))) return [];
  const reason = lines[0]?.startsWith('\ufeff')
    ? 'a byte order mark hides the title. Save the file as plain UTF-8'
    : 'it wants the title as "# Handoff: …"';
  return [{ kind: 'missing-title', line: 1, reason }];
}

/** Null where the line is as the checker wants it. */
function identityFault(line: string, folder: string | null): string | null {
  const [before, ...parts] = line.split(FIELD_LABEL);
  const values = FIELDS.map((label, index) =>
    parts[index * 2] === label ? parts[index * 2 + 1] : undefined,
  );
  if (before !== '' || values.includes(undefined))
    return `the identity on one line, as ${FIELDS.map((label) => `${label}: …`).join(' | ')}`;
  if (values[0] !== folder) return FIELD_RULES[0]?.[1] ?? null;
  return FIELD_RULES.find(([isFine], index) => !isFine(values[index] ?? ''))?.[1] ?? null;
}

function identityObjections(lines: string[], { folder, line }: OurView): Objection[] {
  const candidates = lines.filter((text) => text.startsWith('Repository: '));
  const faults = (candidates.length > 0 ? candidates : ['']).map((text) => identityFault(text, folder));
  return faults.includes(null) ? [] : [{ kind: 'bad-identity', line, reason: `it wants ${faults[0]}` }];
}

function gateObjections(lines: string[], firstLine: number): Objection[] {
  const isWhole = (text: string): boolean =>
    /`[^`]+`/.test(text) && /\bat [0-9a-f]{7,40}\b/.test(text) && /result:/i.test(text);
  const reason =
    'it wants each green gate on one line, with a command in backticks, "at" and a bare hash, and "result:"';
  return lines.flatMap((text, index) =>
    GREEN_GATE.test(text) && !isWhole(text)
      ? { kind: 'incomplete-gate', line: firstLine + index, reason }
      : [],
  );
}

function sectionObjections(lines: string[]): Objection[] {
  const headings = lines.flatMap((text, index) =>
    text.startsWith('## ') ? { name: text.slice(3).trimEnd(), line: index + 1 } : [],
  );
  const objections: Objection[] = [];
  let previousLine = 0;
  for (const name of SECTIONS) {
    const [heading, repeat] = headings.filter((each) => each.name === name);
    const object = (kind: string, line: number | undefined, reason: string): void =>
      void objections.push({ kind, line: line ?? null, reason });
    if (!heading) {
      const near = lines.findIndex(
        (text) => /^\s*#/.test(text) && text.toLowerCase().includes(name.toLowerCase()),
      );
      object('missing-section', near < 0 ? undefined : near + 1, `it wants a heading spelled "## ${name}"`);
      continue;
    }
    if (repeat)
      object(
        'repeated-section',
        repeat.line,
        `"## ${name}" appears twice (headings in code fences count too)`,
      );
    if (
      heading.line < previousLine ||
      (name === SECTIONS[0] && heading !== headings.find((each) => each.name))
    )
      object(
        'section-order',
        heading.line,
        `"## ${name}" is out of order (headings in code fences count too)`,
      );
    previousLine = heading.line;

    const next = headings[headings.indexOf(heading) + 1];
    const body = lines.slice(heading.line, next && next.line - 1);
    if (body.every((text) => text.trim() === ''))
      object('empty-section', heading.line, `"## ${name}" is empty`);
    if (name === 'Gates') objections.push(...gateObjections(body, heading.line + 1));
  }
  return objections;
}

const secretObjections = (lines: string[]): Objection[] =>
  lines.flatMap((text, index) =>
    mayHoldSecret(text) && TAKEN_FOR_SECRET.some((pattern) => pattern.test(text))
      ? {
          kind: 'secret',
          line: index + 1,
          reason: 'it treats this line as a secret. Reword it',
          isSaid: holdsSecret(text),
        }
      : [],
  );

function objectionsTo(bytes: Buffer, reading: OurView): Objection[] {
  if (bytes.includes(0))
    return [{ kind: 'encoding', line: 1, reason: 'it cannot read UTF-16. Save the file as UTF-8' }];
  const text = bytes.toString();
  const lines = text.split(/\r\n?|\n/).map((line) => line.slice(0, MAX_LINE_CHARS));
  return [
    ...titleObjections(lines),
    ...identityObjections(lines, reading),
    ...sectionObjections(lines),
    ...(mayHoldSecret(text) ? secretObjections(lines) : []),
  ];
}

/** What we made of the file. */
interface OurView {
  folder: string | null;
  /** That of the identity. */
  line: number;
  problems: Problem[];
}

/** Our problems, with a warning for each objection that they do not cover. */
export function withCheckersView(
  bytes: Buffer,
  reading: OurView,
): Pick<Parsed, 'problems' | 'passesOwnChecker'> {
  const { problems } = reading;
  const objections = objectionsTo(bytes, reading);
  const said = new Set(problems.flatMap(({ code, line }) => [code, `${code} ${line}`]));
  const warnings = objections
    .filter(
      ({ kind, line, isSaid }) => !isSaid && !said.has(kind === 'incomplete-gate' ? `${kind} ${line}` : kind),
    )
    .map(({ line, reason }) =>
      warning('checker-fails', line, `mstack's checker will fail this file: ${reason}.`),
    );
  return {
    problems: [...problems, ...warnings],
    passesOwnChecker: objections.length === 0 && !said.has('placeholder'),
  };
}
