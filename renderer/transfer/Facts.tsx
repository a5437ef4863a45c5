import './transfer.css';
import { Fragment, type ReactNode } from 'react';
import type { Fact } from '../../shared/transfer';

/** `beside` gives what stands at the end of a fact's line, and `below` what follows it. */
export function Facts({
  facts,
  beside = {},
  below = {},
}: {
  facts: Fact[];
  beside?: Record<string, ReactNode>;
  below?: Record<string, ReactNode>;
}): ReactNode {
  return (
    <dl className="facts">
      {facts.map(({ label, text }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>
            <div className="fact">
              <span className="grow">{text}</span>
              {beside[label]}
            </div>
            {below[label]}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
