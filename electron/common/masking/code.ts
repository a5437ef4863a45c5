// Tells code that assigns to a name such as `token` from a secret that is assigned to it.
import { looksRandom } from './words';

/** How much of its line is looked at, before and after the operator. */
const REACH = { before: 100, after: 400 };

/** The digits of `sha256` and `b64decode`, and not those of `hunter22`. */
const NAME = String.raw`(?:[a-zA-Z_$]|(?<=[a-zA-Z_])(?:[12458]|16|32|64|128|256|512)(?!\d))+`;
const PATH = new RegExp(
  String.raw`^[!&*@(]{0,2}(${NAME})((?:(?:[?!]?\.|::|->)[#a-zA-Z_$][\w$]*)*)(?:<[\w, |[\]]+>|!|\?\.)??(?=[([]|[!?.:]?(?:$|[…\s;,)\]}"'\`])|\|\||\?\?|&\w+=)`,
);
const OPENS_ARGUMENTS =
  /^(?:\(.*\)|\[.*\])(?![\w@#$%^&+]|![^\s;,.)])|^[([](?:$|[\s"'`]|[{[](?:$|[\s"'])|.*[,({[]\s*$|.*[•…])/;
const OPENS_LIKE_NAME = /^[_$]*(?:[a-z][a-z\d]|[A-Z][a-z]{2}|[A-Z_]{3}|$)/;
const KEYWORD = /^(?:await|async|typeof|function|lambda|[sS]tring|boolean|number)$/;
const CONSTANT = /^(?:undefined|null|nil|None|[tT]rue|[fF]alse)(?![^\s,;)}])/;
/** An object, a list or a pattern. */
const OPENS_STRUCTURE = /^(?:\{\w+[:,] |\[\.{3}|\/\^)/;
const KNOWN_OBJECT =
  /^(?:this|self|process|import|os|env|config|conf|cfg|settings|options|opts|args|argv|params|props|req|request|res|response|ctx|context|data|body|form|user|session|secrets|credentials|var|vars|local)$/i;
const SECRET_WORD = /(passw(?:or)?d|secret|token|key)s?$/i;
const DECLARES =
  /(?:\b(?:const|let|var|val|type|final|mut|[sS]tring|auto)\s+|\b(?:this|self)\.#?|@|\$)\w+\s*$/;
/** Such as `{token}`, `{{ vault.key }}`, `%TOKEN%` and `%(password)s`. */
const SLOT =
  /^(?:[#%]?\{\{?\s*[a-z_.][\w.]*(?:\s*[|([]| *\}+(?![a-z\d^#!*]))|%[a-z_]+%|%\(\w+\)s|\\\$\{?[a-z_]+\b)/i;
const FILE = /^(?:~|\.\.?|\/[a-z]+)(?:\/[\w.-]+)+(?![^\s"'`,;)])/;

const isMadeUp = (name: string): boolean =>
  /\d/.test(name) && looksRandom(name, 8) && !/^[a-z]+\d+[a-z]*$/.test(name);

/** `at` is where the `=` or `:` stands, after a name that sounds like a secret's. */
export function isCodeAt(text: string, at: number): boolean {
  const before = /.*$/.exec(text.slice(Math.max(at - REACH.before, 0), at))?.[0] ?? '';
  const [, operator = '', space = '', quote = '', value = ''] =
    /^(:=|=>|=+|:)(?:\*\*(?=\s))?(\s*)(?:(["'])|`)?(.*)/.exec(text.slice(at, at + REACH.after)) ?? [];
  const literal = SLOT.exec(value) ?? FILE.exec(value);
  if (literal) return !looksRandom(literal[0]);

  if (!quote && (CONSTANT.test(value) || (space && OPENS_STRUCTURE.test(value)))) return true;

  const [path, first = '', members = ''] = PATH.exec(value) ?? [];
  if (quote || !path) return false;
  const rest = value.slice(path.length);
  if (/^[([]/.test(rest))
    return (
      OPENS_ARGUMENTS.test(rest) &&
      !/^[^\s"'`]*[@^#%~]/.test(rest) &&
      (members !== '' || OPENS_LIKE_NAME.test(first)) &&
      !isMadeUp(first)
    );
  if (members && (KNOWN_OBJECT.test(first) || members.startsWith('.env.'))) return true;
  if (isMadeUp(path) || looksRandom(path)) return false;

  // What is left could be a password of plain words, as in DB_PASSWORD=correct.horse, so its surroundings must tell.
  const target = /\w*(?=\W*$)/.exec(before)?.[0] ?? '';
  const [kind, sourceKind] = [target, first + members].map((name) =>
    SECRET_WORD.exec(name)?.[1]?.toLowerCase(),
  );
  const isMadeByMachine = kind === 'token' || kind === 'key';
  const isPassedOn = kind !== undefined && kind === sourceKind;
  const endsInDigit = /\d$/.test(first + members);
  // It was cut short after it had been judged whole.
  if (/^\.?…/.test(rest)) return !/\d/.test(path);
  if (operator === ':') return isMadeByMachine && !endsInDigit && /\d[A-Z][a-z]{2}|\./.test(path);
  if (endsInDigit && !members) return false;
  if (operator === '=' && !space)
    return /[a-z]/.test(target) && isPassedOn && (members !== '' || /^[,)]/.test(rest));
  if (operator !== '=' || KEYWORD.test(path) || path === target || DECLARES.test(before)) return true;
  const isCompound = members !== '' || /^[a-z]+[A-Z]|_/.test(first);
  return isMadeByMachine ? isCompound || /^[;,)]/.test(rest) : isCompound && isPassedOn;
}
