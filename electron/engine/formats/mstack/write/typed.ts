// What the user typed, as parts of a handoff. It changes only where it would break the file's sections, or holds a secret.
import type { Draft } from '../../../../../shared/draft';
import { isFence, splitLines } from '../../../base/markdown';
import { withoutSecrets } from '../secrets';

export const draftWithoutSecrets = (draft: Draft): Draft => ({
  title: withoutSecrets(typedLine(draft.title)),
  nextStep: withoutSecrets(draft.nextStep),
  goal: withoutSecrets(draft.goal),
  gates: draft.gates.map(typedLine).map(withoutSecrets),
  decisions: draft.decisions.map(withoutSecrets),
  gotchas: draft.gotchas.map(withoutSecrets),
});

export const withPlainBreaks = (text: string): string => text.replace(/\r\n?|[\u2028\u2029]/g, '\n');

/** For a title or a command. */
export const typedLine = (text: string): string =>
  withPlainBreaks(text)
    .split('\n')
    .flatMap((line) => line.trim() || [])
    .join(' ');

/** A fence that was left open is closed, and a heading outside one is escaped if it would open a section. */
export function typedText(typed: string): string {
  const text = withPlainBreaks(typed)
    .replace(/^\s*\n/, '')
    .trimEnd();
  const lines = splitLines(`${text}\n`);
  const own = text
    .split('\n')
    .map((line, index) => (lines[index]?.isCode ? line : line.replace(/^( {0,3})(?=##?(\s|$))/, '$1\\')));
  const fences = (text.match(/^\s*(`{3,}|~{3,})/gm) ?? []).map((marks) => marks.trim());
  const closer = [...new Set(fences)].find((marks) => !splitLines(`${text}\n${marks}\n`).at(-1)?.isCode);
  return [...own, ...(lines.at(-1)?.isCode && closer ? [closer] : [])].join('\n');
}

/** `lead` is a bullet or a number, and maybe a label. A fence only counts at the start of a line. */
export function typedItem(lead: string, typed: string): string {
  const text = typedText(typed);
  return `${lead}${isFence(text.split('\n', 1)[0] ?? '') ? '\n' : ' '}${text}`;
}

/** Each line is an item, but for a code fence or an indented line, which belongs to the item before it. */
export function typedItems(typed: string[]): string[] {
  return typed.flatMap((each) => {
    const text = typedText(each);
    const lines = splitLines(text);
    const items: string[] = [];
    text.split('\n').forEach((line, index) => {
      if (items.length > 0 && (lines[index]?.isCode || /^\s+\S/.test(line)))
        items.push(`${items.pop()}\n${line}`);
      else if (line.trim()) items.push(line.replace(/^\s*[-*] +(?=\S)/, ''));
    });
    return items;
  });
}
