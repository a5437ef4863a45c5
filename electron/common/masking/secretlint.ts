// Vendors' keys, by secretlint's recommended rules. Its own runner is asynchronous and obeys comments in the text,
// so we call the rules ourselves. They see only random-looking words, and are loaded for the first of those.
import type * as Preset from '@secretlint/secretlint-rule-preset-recommend';
import { once, upsert } from '../../../shared/memo';
import { MASK, type OnSecret } from './rules';
import { mayBeKey, randomWordsIn, type Span } from './words';

/** As much of secretlint's interface as its scanners use. */
interface Scanner {
  meta: { id: string; type: string };
  create: (
    context: { createTranslator: () => () => void; report: (found: { range: [number, number] }) => void },
    options: object,
  ) => { file?: (source: { content: string; filePath: string; ext: string }) => unknown };
}

interface Key extends Span {
  kind: string;
}

/** No rule is given a longer word than this, whatever its cost. A key of up to half of it lies whole in one piece. */
const PIECE_CHARS = 4000;

const KINDS: Record<string, string> = {
  aws: 'an AWS key',
  github: 'a GitHub token',
  gitlab: 'a GitLab token',
  'hashicorp-vault': 'a Vault token',
  huggingface: 'a Hugging Face token',
  npm: 'an npm token',
  slack: 'a Slack token',
};

function kindOf({ meta }: Scanner): string {
  const vendor = meta.id.replace(/.*-rule-/, '');
  const name = vendor.replace(/[a-z]/, (letter) => letter.toUpperCase());
  return KINDS[vendor] ?? `${/^[aeio]/.test(vendor) ? 'an' : 'a'} ${name} key`;
}

// Marked pure, so that a bundle which masks nothing with it holds none of it.
const scanner = /* @__PURE__ */ once(() => {
  const { rules } = require('@secretlint/secretlint-rule-preset-recommend') as typeof Preset;
  let keys: Key[] = [];
  const handlers = (rules as unknown as Scanner[])
    .filter(({ meta }) => meta.type === 'scanner')
    .map((rule) => {
      const kind = kindOf(rule);
      const report = ({ range: [start, end] }: { range: [number, number] }): void =>
        void keys.push({ kind, start, end });
      return rule.create({ createTranslator: () => () => undefined, report }, {});
    });
  return (content: string): Key[] => {
    keys = [];
    for (const handler of handlers) handler.file?.({ content, filePath: 'text.txt', ext: '.txt' });
    return keys.sort((a, b) => a.start - b.start);
  };
});

function piecesOf({ start, end }: Span): Span[] {
  const count = Math.max(Math.ceil((end - start) / (PIECE_CHARS / 2)) - 1, 1);
  return Array.from({ length: count }, (_, index) => {
    const from = start + (index * PIECE_CHARS) / 2;
    return { start: from, end: Math.min(from + PIECE_CHARS, end) };
  });
}

/** All pieces go to the rules at once, since a call costs more than a word. No rule matches across a NUL. */
function exactKeysIn(text: string, words: Span[]): Key[] {
  const pieces = words.flatMap(piecesOf);
  const keys = scanner()(pieces.map(({ start, end }) => text.slice(start, end)).join('\0'));
  let [index, pieceAt] = [0, 0];
  return keys.map(({ kind, start, end }) => {
    let piece = pieces[index] as Span;
    while (start > pieceAt + piece.end - piece.start) {
      pieceAt += piece.end - piece.start + 1;
      piece = pieces[++index] as Span;
    }
    return { kind, start: start - pieceAt + piece.start, end: end - pieceAt + piece.start };
  });
}

const PREFIXED = /(?<![a-zA-Z\d])([a-z]{2,8}(?:_[a-z]{2,8}(?=_))?[_.-])(?=([\w-]{16,200}))/g;
const SAMPLE_LENGTHS = [...Array.from({ length: 41 }, (_, index) => 20 + index), 100, 140];
/** In one text. Past these, a prefix counts as a vendor's without asking. */
const MAX_PREFIXES = 500;

const kindsByPrefix = new Map<string, string | null>();

/** Null where no rule takes a key with this prefix, of any length. */
function kindOfPrefix(prefix: string): string | null {
  if (kindsByPrefix.size > MAX_PREFIXES) kindsByPrefix.clear();
  return upsert(kindsByPrefix, prefix, () => {
    const samples = SAMPLE_LENGTHS.flatMap((length) => ['a', '1'].map((one) => prefix + one.repeat(length)));
    return scanner()(samples.join('\0'))[0]?.kind ?? null;
  });
}

/** A rule wants a key's exact length and letters, but one that was cut, or is of a newer make, is as secret. */
function inexactKeysIn(text: string, words: Span[]): Key[] {
  const kinds = new Map<string, string | null>();
  return words.flatMap(({ start: wordAt, end: wordEnd }) => {
    const word = text.slice(wordAt, wordEnd);
    const keys: Key[] = [];
    let done = 0;
    for (const { 1: prefix = '', 2: body = '', index } of word.matchAll(PREFIXED)) {
      // The key begins right after its prefix, which `npm_config_…` does not.
      if (index < done || /^(?:[a-z]{3,15}|[A-Z]{3,15})[_-]/.test(body) || !mayBeKey(body)) continue;
      const kind = upsert(kinds, prefix, () =>
        kinds.size < MAX_PREFIXES ? kindOfPrefix(prefix) : 'an API key',
      );
      if (!kind) continue;
      const bodyAt = index + prefix.length;
      done = bodyAt + word.slice(bodyAt).search(/[^\w-]|$/);
      keys.push({ kind, start: wordAt + index, end: wordAt + done });
    }
    return keys;
  });
}

const REST_OF_KEY = /[\w-]*/y;

export function maskVendorsKeys(text: string, onSecret?: OnSecret): string {
  const words = randomWordsIn(text);
  if (words.length === 0) return text;
  const keys = [...exactKeysIn(text, words), ...inexactKeysIn(text, words)];
  let [result, done] = ['', 0];
  for (const { kind, start, end } of keys.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= done) continue;
    // A rule may stop short of its word's end.
    REST_OF_KEY.lastIndex = end;
    const wordEnd = end + (REST_OF_KEY.exec(text)?.[0].length ?? 0);
    if (start >= done) {
      onSecret?.({ kind, value: text.slice(start, wordEnd), text, offset: start });
      result += text.slice(done, start) + MASK;
    }
    done = wordEnd;
  }
  return result + text.slice(done);
}
