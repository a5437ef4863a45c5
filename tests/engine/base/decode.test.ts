import { createHash } from 'node:crypto';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { BinaryFileError, decodeText } from '../../../electron/engine/base/text';
import { oldRevisionsOf } from '../../../electron/engine/tasks/store/old-marks';
import { cli } from '../../helpers/cli';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const little = (text) => Buffer.from(text, 'utf16le');
const big = (text) => little(text).swap16();

const TEXTS = [
  '# Plan\n\nNext: ship it.\n',
  '# Plan für “Café” — 次の手順 🚀\n',
  '# Go\n',
  '# 引き継ぎ\n\n次はテストを書く。\n',
];

test.each(
  TEXTS.flatMap((text) => [
    ['UTF-8', text, Buffer.from(text)],
    ['UTF-8 with a byte order mark', text, Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE with a byte order mark', text, little(`\ufeff${text}`)],
    ['UTF-16BE with a byte order mark', text, big(`\ufeff${text}`)],
    ['UTF-16LE', text, little(text)],
    ['UTF-16BE', text, big(text)],
  ]),
)('%s reads as %j', (_, text, saved) => {
  expect(decodeText(saved)).toBe(text);
});

test.each([
  ['windows-1252', '# Export réparé\n\nAjouter des “guillemets” aux champs — déjà prévu, 5 €.\n'],
  ['windows-1251', '# Исправить экспорт\n\n## Следующий шаг\nДобавить кавычки в поля.\n'],
  ['koi8-r', '# Исправить экспорт\n\n## Следующий шаг\nДобавить кавычки в поля.\n'],
  ['windows-1253', '# Διόρθωση της εξαγωγής\n\nΠροσθέστε εισαγωγικά στα πεδία.\n'],
  ['shift_jis', '# 引き継ぎ\n\n次はテストを書く。\n'],
  ['gbk', '# 交接\n\n下一步：给阀门补上编号。\n'],
  ['euc-kr', '# 인수인계\n\n다음 단계는 테스트를 작성하는 것입니다.\n'],
])('%s is read', (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBe(text);
});

test('a letter after much ASCII is read', () => {
  const text = `${'a b\n'.repeat(200_000)}für das Café\n`;
  expect(decodeText(Buffer.from(text))).toBe(text);
});

test('UTF-16 that is cut in mid-character keeps the rest', () => {
  expect(decodeText(little('\ufeff# Plan\nNext').subarray(0, -1))).toBe('# Plan\nNex');
});

test.each([
  ['a picture', bytes([0x89], 'PNG\r\n\x1a\n', [0, 0, 0, 13], 'IHDR', [0, 0, 0, 1, 0, 0, 0, 1])],
  ['zeros', Buffer.alloc(4096)],
  ['text that ends in zeros', bytes('# Plan\n\nNext: ship it.\n', Buffer.alloc(512))],
])('%s is refused as binary', (_, saved) => {
  expect(() => decodeText(saved)).toThrow(BinaryFileError);
});

test('the built command line finds its decoders', async () => {
  const repo = world.repo().write({ 'HANDOFF.md': little('\ufeff# Plan für das Café\n') });
  await cli.run('add', repo.path);
  expect(await cli.titles()).toEqual(['Plan für das Café']);
});

test('the detector is loaded only while a file is parsed', async () => {
  const repo = world.repo();
  repo.commit('Hand off', { 'handoffs/plan.md': '# Plan für das Café\n', 'handoffs/latest.md': 'plan.md\n' });
  world.write('tmp/handoff-notes.md', '# Handoff\n\n## Next steps\n- Ship it\n');
  const spy = world.write(
    'spy.cjs',
    "process.on('exit', () => console.error(Object.keys(require.cache).filter((path) => /jschardet/.test(path)).length))",
  );
  const loads = () => world.run(['status', repo.path], { env: { NODE_OPTIONS: `-r ${spy}` } }).err.trim();
  expect(loads()).toBe('1');
  // A file that was only just saved is read again.
  await expect.poll(loads, { interval: 700 }).toBe('0');
});

test.each([
  [
    'a Cyrillic code page',
    iconv.encode('# Исправить экспорт\r\n\r\nДобавить кавычки в поля.\r\n', 'windows-1251'),
    'windows-1252',
  ],
  ['UTF-8 with a damaged byte', bytes('# Plan für das ', [0xff], ' Café\n'), 'utf-8'],
])('a file in %s keeps the key under which the last release stored its marks', (_, saved, readAs) => {
  const then = iconv.decode(saved, readAs).replaceAll('\r', '');
  const key = createHash('sha256').update(`markdown\0${then}\0`).digest('hex').slice(0, 16);
  expect(oldRevisionsOf(parsed(saved, 'HANDOFF.md'))).toContain(key);
});
