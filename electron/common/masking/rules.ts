// Our own rules, for what secretlint's miss: a secret that only its place gives away, and keys that it does not know.
import { isCodeAt } from './code';
import { hasOddSyllables, looksRandom, randomWordsIn } from './words';

export const MASK = '••••••';

export type OnSecret = (secret: { kind: string; value: string; text: string; offset: number }) => void;

interface Rule {
  kind: string;
  /** What the first group takes stays visible, and the rest is the secret. */
  pattern: RegExp;
  /** What the secret goes on with, where the pattern takes only its start. */
  rest?: RegExp;
  isLookalike?: (value: string, match: RegExpExecArray) => boolean;
}

const source = String.raw;

/** `csrfToken = response.token` is code, so a name that only ends in such a word needs a value that looks like a key. */
const KEYWORD = source`passw(?:or)?d|passphrase|(?<![a-z\d])(?:secret|token|api[_-]?key)|secret[_-]?(?:access[_-]?)?key(?:_base)?`;
const LOOSE_KEYWORD = source`(?:secret|token|api[ _-]?key)(?=["'\`*]{0,3}[ \t]{0,8}[=:][ \t*]{0,8}(?:["']|\`?[^\s"'\`]{0,200}?(?=[a-z]{0,11}\d)[a-z\d]{12}))`;
const ASSIGNS = source`["'\`*]{0,3}[ \t]{0,8}(?:=|:(?=[ \t"'\`*]{0,12}[^\s"'\`]{0,200}\d))(?:\*\*(?=\s))?[ \t]{0,8}["'\`]?`;
const VALUE = source`(?![$<•=])[^\s"'\`]`;

/** These name much else too, or stand in prose, so their value must look random. */
const VAGUE_KEYWORD = source`pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|auth|(?:api|access|secret|private|account|auth|app|client|master|admin|role|signing|encryption|license|subscription)[ _-]?key`;
const ANY_ASSIGNS = source`(?:[_-](?:\d{1,2}|prod|production|dev|staging|live|test|value))?(?:\\?["'\`*\]]){0,3}(?:[ \t]{0,40}(?::=|=>|[=:>])|[ \t]is:?[ \t]|[ \t])[ \t*]{0,40}\\?["'\`]?`;
const KEY_VALUE = source`[\w+/][\w+/.~=-]{11,}`;

/** Short words with hyphens between them, as in a branch's name. A key has long runs of mixed characters. */
export const WORDS_AFTER_SK = /^sk(?:[-_](?:[a-z]{1,15}\d{0,2}|\d{1,6})){3,}$/;
const PLACEHOLDER = /^(?:.{1,15}|[A-Z_-]+|your.*)$/;
const HASH_OR_PATH = /^[\da-f-]+\.?$|^\/[a-zA-Z]+\//;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

const isCode = ({ 1: visible = '', index, input }: RegExpExecArray): boolean =>
  /[=:]/.test(visible) && isCodeAt(input, index + visible.search(/[=:]/));

/** Some languages have words that are as long as a key. */
const PROSE = /^[A-Z]?[a-z]{1,23}(?:[-_.][a-z]{1,23}){0,9}\.?$/;
const looksLikeKey = (value: string, chars?: number): boolean =>
  (looksRandom(value, chars) ||
    (/^[\w-]{20,}$/.test(value) && /\d|[A-Z]{2}/.test(value) && hasOddSyllables(value))) &&
  !PROSE.test(value);

const hasDigitAndLetter = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

const ASSIGNED: Rule = {
  kind: 'a password or token',
  pattern: new RegExp(`((?:${KEYWORD}|${LOOSE_KEYWORD})${ASSIGNS})${VALUE}[^\\s"'\`]{5,100}`, 'gi'),
  rest: /[^\s"'`]*/y,
  isLookalike: (_, match) => isCode(match),
};

const RULES: Rule[] = [
  {
    kind: 'a private key',
    pattern:
      /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z ]{0,50}-----|(?:(?:[\s>]|\\[rn]){1,20}[\w+/=]{16,}){0,200})/g,
  },
  // secretlint knows these four only in some of their forms.
  { kind: 'a GitHub token', pattern: /()\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})/g },
  {
    kind: 'an API key',
    pattern: /()(?<![A-Za-z0-9-])sk-[\w-]{20,}/g,
    isLookalike: (value) => WORDS_AFTER_SK.test(value),
  },
  { kind: 'an AWS key', pattern: /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g },
  { kind: 'a Slack token', pattern: /()\bxox[a-z]-[\w-]{10,}/g },
  { kind: 'a Google key', pattern: /()\bAIza[\w-]{30,}/g },
  { kind: 'a JSON web token', pattern: /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{4,}/g },
  { kind: 'a password in a URL', pattern: /(:\/\/[^\s:/@]{0,200}:)(?![$<•])[^\s/@]{1,500}(?=@)/g },
  ASSIGNED,
  {
    kind: 'an authorization header',
    pattern:
      /(authorization["'`\]]{0,2}[ \t]{0,8}(?:[:=]|,(?= ?["'`]\w+ ))[ \t]{0,8}["'`]?(?:(?:bearer|basic|token|bot|api-?key)[ \t]{1,8})?|\bbearer[ \t]{1,8})[\w+/][\w+/.~=-]{7,}/gi,
    isLookalike: (value, match) =>
      !(
        looksLikeKey(value, 8) ||
        ((hasDigitAndLetter(value) || !PLACEHOLDER.test(value)) && /^a.*[a-z]\s+$/i.test(match[1] ?? ''))
      ),
  },
  // A hash is a key only where it is assigned or follows an option.
  {
    kind: 'a password or token',
    pattern: new RegExp(`((?:${VAGUE_KEYWORD})${ANY_ASSIGNS})${KEY_VALUE}`, 'gi'),
    isLookalike: (value, match) =>
      /[=:>]|\sis\b/.test(match[1] ?? '') || match.input[match.index - 1] === '-'
        ? !(looksLikeKey(value) || UUID.test(value)) || isCode(match)
        : randomWordsIn(value).length === 0 || PROSE.test(value) || HASH_OR_PATH.test(value),
  },
  // Such as MAILGUN_KEY=…
  {
    kind: 'a password or token',
    pattern: new RegExp(
      source`(_(?<!(?:PUBLIC|PUBLISHABLE|CACHE|IDEMPOTENCY|GPG)_)(?:KEY|PAT)["']?[ \t]{0,8}[=:][ \t]{0,8}["']?)${KEY_VALUE}`,
      'g',
    ),
    isLookalike: (value, match) => !looksLikeKey(value) || isCode(match),
  },
  // A password that a person chose is short, so a digit must do. "base64-encoded" is none.
  {
    kind: 'a password or token',
    pattern: new RegExp(
      source`(_(?:PASS|PWD)=["']?|--(?:password|token|api-key)[ \t]["']?|\bcurl\b.{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:|[pP]assword(?: is|["']?[ \t]{0,8}(?:=>|:=))[ \t]{1,8}["'\`]?)${VALUE}[^\s"'\`]{5,}`,
      'g',
    ),
    isLookalike: (value, match) =>
      !hasDigitAndLetter(value) || /^[a-z]+\d+-[a-z]+\W?$/.test(value) || isCode(match),
  },
  // Prefixes that secretlint lacks. It takes SendGrid's only without a hyphen.
  {
    kind: 'an API key',
    pattern:
      /()(?<![\w-])(?:(?:whsec|do[opr]_v1|sbp|sb_secret|r8|nfp|sntry[su]|hf_oauth)_|(?:pypi|xai|pplx|GOCSPX|gl(?:rt|dt|ptt|cbt))-|ya29\.|SG\.[\w-]{16,64}\.|AGE-SECRET-KEY-)[\w-]{20,}/g,
    isLookalike: (value) => !looksRandom(value),
  },
];

/** Most texts hold none of these, and one pass tells. */
const HINT =
  /-----BEGIN|gh[pousr]_|_pat|sk-|AKIA|ASIA|xox|AIza|eyJ|:\/\/|pass|pwd|secret|token|key|auth|bearer|credential|curl|whsec_|_v1_|sbp_|r8_|nfp_|sntry|pypi-|xai-|pplx-|GOCSPX|gl\w{1,2}t-|ya29|SG\./i;

export const mayHoldSecret = (text: string): boolean => HINT.test(text);

/** Keeps every line break, so line numbers still hold. */
const masked = (secret: string): string => secret.replace(/[^\n]+/g, MASK);

/** How much of a lookalike is read again, since it may hold a secret, as in `token=sign(password=…)`. */
const MAX_REREAD_CHARS = 200;

function maskBy({ kind, pattern, rest, isLookalike }: Rule, text: string, onSecret?: OnSecret): string {
  let [result, done] = ['', 0];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const offset = match.index + (match[1] ?? '').length;
    if (isLookalike?.(text.slice(offset, pattern.lastIndex), match)) {
      pattern.lastIndex = Math.max(offset, match.index + 1, pattern.lastIndex - MAX_REREAD_CHARS);
      continue;
    }
    if (rest) {
      rest.lastIndex = pattern.lastIndex;
      pattern.lastIndex += rest.exec(text)?.[0].length ?? 0;
    }
    const value = text.slice(offset, pattern.lastIndex);
    onSecret?.({ kind, value, text, offset });
    result += text.slice(done, offset) + masked(value);
    done = pattern.lastIndex;
  }
  return result + text.slice(done);
}

export const maskByOwnRules = (text: string, onSecret?: OnSecret): string =>
  mayHoldSecret(text) ? RULES.reduce((current, rule) => maskBy(rule, current, onSecret), text) : text;

/** Masks whatever is assigned to a secret's name, even code. */
export const maskAssigned = (text: string): string => maskBy({ ...ASSIGNED, isLookalike: undefined }, text);
