// What mstack's checker takes for a secret. A real one is masked. Code gets a backslash, which Markdown does not show.
import { isCodeAt } from '../../../common/masking/code';
import { MASK, WORDS_AFTER_SK } from '../../../common/masking/rules';
import { maskSecrets } from '../../../common/secrets';

/** The checker takes our usual mask for a secret too, and lets pass what opens with "<". */
export const MASKED = '<masked>';

const NAME = '(?<![a-z0-9])(?:passw(?:or)?d|secret|token|api[_-]?key)';
const VALUE = '[^\\s"\'`]';
const ASSIGNED = `(?:\\s*=\\s*["']?|["']?\\s*:\\s*["']?(?=${VALUE}*\\d))(?![$<])${VALUE}{6}`;
const LOGIN_IN_URL = /:\/\/[^\s:@/]+:[^\s@/]+@/;

export const TAKEN_FOR_SECRET = [
  /\b(gh[oprsu]_[A-Za-z\d]{20}|github_pat_\w{20}|sk-[\w-]{20}|xox[abprs]-[A-Za-z\d-]{10})/,
  /\b(AKIA[A-Z\d]{16}\b|AIza[\w-]{35}\b|eyJ([\w-]{10,}\.){2})/,
  /-{5}BEGIN [A-Z ]*PRIVATE KEY-{5}/,
  LOGIN_IN_URL,
  new RegExp(NAME + ASSIGNED, 'i'),
];

const LOGINS = new RegExp(LOGIN_IN_URL, 'g');
const VARIABLE_AS_PASSWORD = /:(?:\$\w+|\$\{\w+\})@$/;
const UP_TO_OPERATOR = new RegExp(`${NAME}(?=${ASSIGNED})["']?\\s*`, 'gi');
const SECRET_TO_ITS_END = TAKEN_FOR_SECRET.map(
  ({ source, flags }) => new RegExp(`(?:${source})[\\w-]*`, `${flags}g`),
);
/** The checker's patterns take quadratic time, so they get a longer line in pieces. */
const LINE = /.{1,2000}(?=\s|$)|.{1,2000}/g;

const withCodeEscaped = (line: string): string =>
  line
    .replace(UP_TO_OPERATOR, (name, at: number) => (isCodeAt(line, at + name.length) ? `${name}\\` : name))
    .replace(/\bsk-[\w-]{20,}/g, (name) =>
      WORDS_AFTER_SK.test(name) ? name.replace(/\bsk-/g, 'sk\\-') : name,
    )
    .replace(LOGINS, (login) =>
      VARIABLE_AS_PASSWORD.test(login) ? `:/\\/${login.slice(3)}` : `://${MASKED}@`,
    );

const maskLine = (line: string): string =>
  SECRET_TO_ITS_END.reduce((current, pattern) => current.replace(pattern, MASKED), withCodeEscaped(line));

export const withoutSecrets = (text: string): string =>
  maskSecrets(text).replaceAll(MASK, MASKED).replace(LINE, maskLine);

const ESCAPE = new RegExp(`(${NAME}["']?\\s{0,40})\\\\(?=[=:])|(\\bsk)\\\\(?=-)|(:/)\\\\(?=/)`, 'gi');

/** For a text that is not shown as Markdown, such as a title or a command. */
export const withCodeUnescaped = (text: string): string =>
  text.includes('\\') ? text.replace(ESCAPE, '$1$2$3') : text;
