import { expect, test } from 'vitest';
import { diffLines } from '../../renderer/changes/diff-lines';

const linesOf = (hunk: string) => diffLines(`diff --git a/x b/x\n--- a/x\n+++ b/x\n${hunk}`).slice(1);

test("a diff's lines are numbered on both sides", () => {
  expect(linesOf('@@ -4,2 +4,2 @@\n same\n-gone\n+come\n')).toEqual([
    { kind: 'same', text: 'same', numbers: [4, 4] },
    { kind: 'removed', text: 'gone', numbers: [5, null] },
    { kind: 'added', text: 'come', numbers: [null, 5] },
  ]);
});

test('content that looks like a header stays content', () => {
  expect(linesOf('@@ -5 +5 @@\n--- gone\n+++ come\n')).toEqual([
    { kind: 'removed', text: '-- gone', numbers: [5, null] },
    { kind: 'added', text: '++ come', numbers: [null, 5] },
  ]);
});
