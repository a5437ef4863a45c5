import { expect, test } from 'vitest';
import { diffLines } from '../../renderer/changes/diff-lines';

test("a diff's lines are numbered on both sides, and content that looks like a header stays content", () => {
  const lines = diffLines(
    'diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -4,2 +4,2 @@\n same\n--- gone\n+++ come\n',
  );
  expect(lines.slice(1)).toEqual([
    { kind: 'same', text: 'same', numbers: [4, 4] },
    { kind: 'removed', text: '-- gone', numbers: [5, null] },
    { kind: 'added', text: '++ come', numbers: [null, 5] },
  ]);
});
