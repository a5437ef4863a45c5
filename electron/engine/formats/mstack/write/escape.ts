// Text from elsewhere, made fit for a file that mstack's checker must pass.
import { escapeControls } from '../../../../common/controls';
import { isFence, splitLines } from '../../../base/markdown';
import { withoutSecrets } from '../secrets';
import { SLOT } from '../template';
import { withPlainBreaks } from './typed';

const MAX_SECTION_CHARS = 100_000;
const MAX_LINE_CHARS = 10_000;
const MAX_PASSES = 5;

/** Without what the checker takes for a secret or for a slot of its template. A mask can bare another match. */
export function passable(text: string, passes = MAX_PASSES): string {
  const masked = withoutSecrets(escapeControls(text.replace(/[\u2028\u2029]/g, ' '))).replace(
    SLOT,
    (slot) => `${slot.slice(0, -1)} >`,
  );
  return masked === text || passes === 0 ? masked : passable(masked, passes - 1);
}

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)} […] The earlier handoff has the rest.` : text;

/** Markdown that can stand inside a section: it opens no section of its own, and leaves no fence open. */
export function asSectionText(markdown: string): string {
  const text = cut(withPlainBreaks(markdown), MAX_SECTION_CHARS);
  const whole = text.split('\n');
  const lines = splitLines(`${text}\n`);
  const isLeftOpen = lines.pop()?.isCode;
  // The checker knows no fences, but sees a heading only at the very start of a line.
  const indent = lines.some((line) => line.isCode && line.text.startsWith('#')) ? '  ' : '';
  return lines
    .map((line, index) => {
      const own = cut(whole[index] ?? '', MAX_LINE_CHARS);
      if (line.isCode) return isLeftOpen ? `    ${isFence(line.text) ? '' : own}` : indent + own;
      return /^\s*#+(\s|$)/.test(line.text)
        ? own.replace(/^[^#]*#+\s*(.*?)\s*$/, (_, name: string) => name && `**${name}**`)
        : own;
    })
    .join('\n')
    .trimEnd();
}
