import { expect } from 'vitest';

/** Each of `parts` must stand in `text`, after the one before it. */
export function expectInOrder(text: string, parts: string[]) {
  let rest = text;
  for (const part of parts) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}
