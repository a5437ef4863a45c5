// By default the server summarizes nothing: an observation is the user's prompt, or a tool's name and input.
import type { Question } from '../../../../shared/handoff';
import { textIn, timeIn } from '../../base/json';
import type { Parsed } from '../../model/handoff';
import { blank, bullets, question, warning } from '../common/parts';
import type { Json } from './client';
import { textsIn, type Session } from './sessions';

/** The input is JSON that was cut short, so it seldom parses. */
const TELLING_INPUT = /"(command|description|file_?path|path|url|query)": ?"((?:[^"\\]|\\.)+)/i;

const isPrompt = ({ title }: Json): boolean => title === 'prompt_submit';

/** A search's pattern is stored among the files. */
const filesOf = (row: Json): string[] => (row.type === 'search' && !summaryOf(row) ? [] : textsIn(row.files));

/** A title of one word is a tool's name. */
const summaryOf = ({ title }: Json): string | undefined =>
  /^\S+\s.*|.*[^\0-\x7f].*/s.exec(textIn(title) ?? '')?.[0];

/** What happened, in words that mean something without the tool. */
function gistOf(row: Json): string | undefined {
  const subtitle = textIn(row.subtitle);
  const [, field, input] = TELLING_INPUT.exec(subtitle ?? '') ?? [];
  const text = input?.replace(/\\[nt]/g, ' ').replace(/\\(.)/g, '$1');
  const fromInput = field === 'command' && !text?.includes('`') ? `\`${text}\`` : text;
  return summaryOf(row) ?? (subtitle?.startsWith('{') ? fromInput : subtitle) ?? filesOf(row)[0];
}

const MAX_LISTED = 10;
const EMPTY = 'This session is empty: nothing was recorded in it.';

const lastSentence = (text: string): string =>
  text
    .slice(-600)
    .split(/(?<=[.!])\s+|\n/)
    .at(-1) ?? text;

/** No reply is stored, so whatever follows a question counts as its answer. */
function endingQuestion({ summary }: Session, last: Json | undefined): Question[] {
  if (summary.narrative?.endsWith('?')) return [question(lastSentence(summary.narrative))];
  const said = textIn(last?.narrative);
  if (last?.type !== 'conversation' || !said?.endsWith('?')) return [];
  return [
    isPrompt(last)
      ? question(`You asked: ${lastSentence(said)}`, 'Your own question. No reply was recorded')
      : question(lastSentence(said)),
  ];
}

function stepFrom(row: Json): string | undefined {
  const gist = isPrompt(row) ? textIn(row.narrative) : gistOf(row);
  const opening = isPrompt(row)
    ? 'Carry on with your last request'
    : row.type === 'error'
      ? 'Look into the last error'
      : 'Carry on from';
  return gist && `${opening}: ${gist}`;
}

export function summarize(session: Session, rows: Json[]): Parsed<never> {
  const { summary } = session;
  const observations = rows.toSorted((a, b) => timeIn(a.timestamp) - timeIn(b.timestamp));
  const gistsOf = (type: string): string[] =>
    observations.flatMap((row) => (row.type === type && gistOf(row)) || []);
  const some = (items: string[]): string[] => [...new Set(items)].slice(0, MAX_LISTED);
  const files = some([...summary.files, ...observations.toReversed().flatMap(filesOf)]);
  const decisions = some([...summary.decisions, ...gistsOf('decision')]);
  const isEmpty = observations.length === 0 && !summary.narrative && !summary.title;
  const title =
    summary.title ??
    session.firstPrompt ??
    summary.narrative ??
    (isEmpty ? 'Empty session' : `Session ${session.id.slice(0, 8)}`);
  const openQuestions = endingQuestion(session, observations.at(-1));

  const carryOn = observations.map(stepFrom).findLast(Boolean) ?? (files[0] && `Carry on in ${files[0]}`);
  const section = (heading: string, text: string | undefined): string[] =>
    text ? [`## ${heading}\n\n${text}`] : [];
  const time =
    session.status === 'active'
      ? Math.max(session.time, timeIn(observations.at(-1)?.timestamp))
      : session.time;
  return {
    ...blank(title),
    writtenAt: time ? new Date(time).toISOString() : null,
    openQuestions,
    nextStep: isEmpty
      ? 'The session is empty, so start afresh.'
      : openQuestions[0]
        ? `Settle the open question: ${openQuestions[0].text}`
        : carryOn || null,
    problems: isEmpty ? [warning('empty-session', null, EMPTY)] : [],
    identity: session.id,
    document: [
      ...section('Summary', isEmpty ? EMPTY : summary.narrative),
      ...section('Key files', bullets(files.map((file) => `\`${file}\``))),
      ...section('Decisions', bullets(decisions)),
      ...section('Errors', bullets(some(gistsOf('error')))),
    ].join('\n\n'),
  };
}
