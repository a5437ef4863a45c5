import { expect, test } from 'vitest';
import { BinaryFileError, decodeText } from '../../../electron/engine/base/text';
import { cli } from '../../helpers/cli';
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
  ['one accent', bytes('caf', [0xe9], '\n'), 'café\n'],
  ['quotes and a dash', bytes([0x93], 'go', [0x94, 0x20, 0x97, 0x20, 0x80], '5\n'), '“go” — €5\n'],
  ['one accent after much ASCII', bytes('a'.repeat(500_000), [0xe9], '\n'), `${'a'.repeat(500_000)}é\n`],
])('Windows-1252 with %s is read', (_, saved, text) => {
  expect(decodeText(saved)).toBe(text);
});

test('a damaged byte in UTF-8 costs only itself', () => {
  expect(decodeText(bytes('für ', [0xff], ' Café\n'))).toBe('für \ufffd Café\n');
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
