import type { Problem } from '../../shared/handoff';
import { clip } from '../../shared/wording';
import { oneLine } from './controls';

export const MASK = '••••••';

/** `csrfToken = response.token` is code, so a name that only ends in such a word needs a value that looks like a key. */
const KEYWORD = /passw(?:or)?d|(?<![a-z\d])(?:secret|token|api[_-]?key)/;
const LOOSE_KEYWORD =
  /(?:secret|token|api[ _-]?key)(?=["'`*]{0,3}[ \t]{0,8}[=:][ \t*]{0,8}(?:["']|`?[^\s"'`]{0,200}?(?=[a-z]{0,11}\d)[a-z\d]{12}))/;
const ASSIGNS =
  /["'`*]{0,3}[ \t]{0,8}(?:=|:(?=[ \t"'`*]{0,12}[^\s"'`]{0,200}\d))(?:\*\*(?=\s))?[ \t]{0,8}["'`]?/;

/** Short words with hyphens between them, as in a branch's name. A key has long runs of mixed characters. */
const WORDS = /^sk(?:[-_](?:[a-z]{1,15}\d{0,2}|\d{1,6})){3,}$/;
/** Such as `getToken()`, with no quote before it. */
const CALL = /^[^=:]*[=:][ \t`]*[a-z_][a-z_.]*\((?:[a-z_"'][^\n()]{0,200})?\)(?![\w!@#$%^&+])/i;
const MAX_CALL_CHARS = 400;

interface Secret {
  kind: string;
  /** What the first group takes stays visible, and the rest is the secret. */
  pattern: RegExp;
  /** `onward` is the text from the start of the match. */
  isLookalike?: (match: string, onward: string) => boolean;
}

const SECRETS: Secret[] = [
  {
    kind: 'a private key',
    pattern:
      /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z ]{0,50}-----|(?:[\s>]{1,20}[\w+/=]{16,}){0,200})/g,
  },
  { kind: 'a GitHub token', pattern: /()\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})/g },
  {
    kind: 'an API key',
    pattern: /()(?<![A-Za-z0-9-])sk-[\w-]{20,}/g,
    isLookalike: (match) => WORDS.test(match),
  },
  { kind: 'an AWS key', pattern: /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g },
  { kind: 'a Slack token', pattern: /()\bxox[a-z]-[\w-]{10,}/g },
  { kind: 'a Google key', pattern: /()\bAIza[\w-]{30,}/g },
  { kind: 'a JSON web token', pattern: /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{4,}/g },
  { kind: 'a password in a URL', pattern: /(:\/\/[^\s:/@]{0,200}:)(?![$<•])[^\s/@]{1,500}(?=@)/g },
  {
    kind: 'a password or token',
    pattern: new RegExp(
      `((?:${KEYWORD.source}|${LOOSE_KEYWORD.source})${ASSIGNS.source})(?![$<•=])[^\\s"'\`]{6,}`,
      'gi',
    ),
    isLookalike: (_, onward) => CALL.test(onward),
  },
];

/** Most texts hold none of these, and one pass tells. */
const HINT =
  /-----BEGIN|gh[pousr]_|github_pat_|sk-|AKIA|ASIA|xox|AIza|eyJ|:\/\/|passw|secret|token|api[ _-]?key/i;

export const mayHoldSecret = (text: string): boolean => HINT.test(text);

/** Keeps every line break, so line numbers still hold. */
export function maskSecrets(
  text: string,
  onSecret?: (kind: string, text: string, offset: number) => void,
): string {
  if (!mayHoldSecret(text)) return text;
  return SECRETS.reduce(
    (current, { kind, pattern, isLookalike }) =>
      current.replace(pattern, (match: string, visible: string, offset: number) => {
        if (isLookalike?.(match, current.slice(offset, offset + MAX_CALL_CHARS))) return match;
        onSecret?.(kind, current, offset);
        return visible + match.slice(visible.length).replace(/[^\n]+/g, MASK);
      }),
    text,
  );
}

const MAX_REPORTED = 50;
export const MAX_SCANNED_BYTES = 64 << 20;

export function findSecrets(text: string): { masked: string; problems: Problem[] } {
  const lines = new Map<number, string>();
  let seen = 0;
  const masked = maskSecrets(text, (kind, current, offset) => {
    if (seen++ >= MAX_REPORTED) return;
    let line = 1;
    for (let at = current.indexOf('\n'); at >= 0 && at < offset; at = current.indexOf('\n', at + 1)) line++;
    if (!lines.has(line)) lines.set(line, kind);
  });
  const problems = [...lines].map(([line, kind]): Problem => {
    const message = `This looks like ${kind}. Remove it from the handoff, and replace it if it is real.`;
    return { code: 'secret', severity: 'error', line, message };
  });
  return { masked, problems };
}

export const holdsSecret = (text: string): boolean => maskSecrets(text) !== text;

/** Also true of code and of names that only have a secret's shape. */
export const resemblesSecret = (text: string): boolean =>
  mayHoldSecret(text) && SECRETS.some(({ pattern }) => text.search(pattern) >= 0);

export const bytesHoldSecret = (bytes: Buffer): boolean =>
  holdsSecret(bytes.toString('utf8', 0, MAX_SCANNED_BYTES));

/** One line of at most `length` characters. It is masked first, since a secret that is cut no longer looks like one. */
export const shortLine = (text: string, length: number): string => clip(oneLine(maskSecrets(text)), length);

/** For showing some lines of a file, since part of a key no longer looks like one. */
export const maskedLines = (text: string): string[] => maskSecrets(text).split(/\r?\n/);

/** Half a secret no longer looks like one. */
export function cutBetweenWords(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length - 4);
  return `${start.slice(0, Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n'), length / 2))} […]`;
}
