import type { ReactNode } from 'react';
import { isMac } from '../engine/call';

const spell = (key: string): string =>
  key.replace(/^Mod\+(.)/, (_, letter: string) => `${isMac ? '⌘' : 'Ctrl+'}${letter.toUpperCase()}`);

export function Keys({ keys }: { keys: readonly string[] }): ReactNode {
  return (
    <span className="keys">
      {keys.map((key) => (
        <kbd key={key}>{spell(key)}</kbd>
      ))}
    </span>
  );
}
