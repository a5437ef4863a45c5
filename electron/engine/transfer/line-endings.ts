// Git's rules for line endings, as its convert.c has them.

export type Ending = 'lf' | 'crlf';

/** `core.autocrlf`, and `core.eol` with `native` resolved. */
export interface EndingSettings {
  autocrlf: boolean | 'input';
  eol: Ending;
}

/** A file's attributes, as `git check-attr` words them. Those that are unspecified are left out. */
export type Attributes = Partial<Record<(typeof ATTRIBUTES)[number], string>>;
export const ATTRIBUTES = ['text', 'crlf', 'eol', 'filter', 'working-tree-encoding'] as const;

/** Git stores such a file with LF, and checks it out with `ending`. With `isAuto`, only if it looks like text. */
interface TextRule {
  ending: Ending;
  isAuto: boolean;
}

/** Null where nothing applies, and `exact` where the attributes rule a conversion out. */
function ruleFor(attributes: Attributes, { autocrlf, eol }: EndingSettings): TextRule | 'exact' | null {
  const text = [attributes.text, attributes.crlf].find((value) =>
    /^(set|unset|auto|input)$/.test(value ?? ''),
  );
  // What a filter or an encoding makes of a file is not known here.
  const isRecoded = [attributes.filter, attributes['working-tree-encoding']].some(
    (value) => value && value !== 'unset',
  );
  if (text === 'unset' || isRecoded) return 'exact';
  if (attributes.eol === 'lf' || attributes.eol === 'crlf')
    return { ending: attributes.eol, isAuto: text === 'auto' };
  if (!text && !autocrlf) return null;
  const ending = text === 'input' || autocrlf === 'input' ? 'lf' : autocrlf ? 'crlf' : eol;
  return { ending, isAuto: !text || text === 'auto' };
}

const CONTROLS_IN_TEXT = new Set(Buffer.from('\b\t\x1b\f'));
const [CR, LF, DELETE, END_OF_FILE] = [13, 10, 127, 26];

function looksBinary(bytes: Buffer): boolean {
  let [printable, other] = [0, bytes.at(-1) === END_OF_FILE ? -1 : 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === 0 || (byte === CR && bytes[at + 1] !== LF)) return true;
    if (byte === CR || byte === LF) continue;
    if (byte === DELETE || (byte < 32 && !CONTROLS_IN_TEXT.has(byte))) other++;
    else printable++;
  }
  return printable >> 7 < other;
}

export const withEnding = (bytes: Buffer, ending: Ending): Buffer =>
  Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, ending === 'lf' ? '\n' : '\r\n'), 'latin1');

/** The ending with which a clone checks this file out, if it stores it with LF. `committed` is its version there. */
export function endingOf(
  bytes: Buffer,
  committed: Buffer | undefined,
  attributes: Attributes,
  settings: EndingSettings,
): Ending | undefined {
  const rule = ruleFor(attributes, settings);
  if (!rule || rule === 'exact') return undefined;
  const wasStoredWithCrlf = committed?.includes('\r\n') && !looksBinary(committed);
  return rule.isAuto && (looksBinary(bytes) || wasStoredWithCrlf) ? undefined : rule.ending;
}

/** As a commit in one clone and a checkout in another would leave it. Between like rules it stays byte for byte. */
export function withEndingsHere(
  bytes: Buffer,
  there: Ending | undefined,
  attributes: Attributes,
  settings: EndingSettings,
): Buffer {
  const rule = ruleFor(attributes, settings);
  if (rule === 'exact' || rule?.ending === there) return bytes;
  const stored = there ? withEnding(bytes, 'lf') : bytes;
  const staysAsStored =
    rule?.ending !== 'crlf' || (rule.isAuto && (stored.includes(CR) || looksBinary(stored)));
  return staysAsStored ? stored : withEnding(stored, 'crlf');
}
