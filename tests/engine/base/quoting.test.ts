import { expect, test } from 'vitest';
import { quotedText } from '../../../electron/common/quoting';

test.each(['Go\\', 'Go\\\\', 'Go\\\\\\'])('%s does not escape its closing quote', (text) =>
  expect(quotedText(text, 100)).toBe('"Go"'),
);
