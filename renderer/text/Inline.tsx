import type { ReactNode } from 'react';
import { ASSUMED, ASSUMED_HINT } from './assumed';
import { WithStalePaths } from './StalePaths';

/** One line of a handoff, with its code spans. Needs no Markdown parser, which loads later. */
export function Inline({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => {
    if (index % 2)
      return (
        <code key={index}>
          <WithStalePaths text={part} />
        </code>
      );
    return part.split(ASSUMED).map((piece, at) =>
      at % 2 ? (
        <mark key={`${index} ${at}`} title={ASSUMED_HINT}>
          {piece}
        </mark>
      ) : (
        <WithStalePaths key={`${index} ${at}`} text={piece} />
      ),
    );
  });
}
